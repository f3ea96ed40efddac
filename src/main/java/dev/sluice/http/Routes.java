package dev.sluice.http;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where each API is served. */
public final class Routes {
    public static final String CLASSIC = "/api/2.1/unity-catalog";
    public static final String CLASSIC_2_0 = "/api/2.0/unity-catalog";
    public static final String DELTA = CLASSIC + "/delta/v1";
    public static final String SLUICE = "/api/sluice/v1";
    public static final String ICEBERG = CLASSIC + "/iceberg/v1";

    /** The same API, where Databricks serves it. */
    static final String ICEBERG_ALIAS = CLASSIC + "/iceberg-rest/v1";

    public static final String OAUTH_TOKEN = SLUICE + "/oauth/token";
    public static final String ICEBERG_TOKEN = ICEBERG + "/oauth/tokens";

    /** The API routes that need no bearer token. */
    static final Set<String> OPEN = Set.of(OAUTH_TOKEN, ICEBERG_TOKEN);

    public static final String CONSOLE = "/ui";

    public static final String CATALOG = "/catalogs/{catalog}";
    public static final String SCHEMA = CATALOG + "/schemas/{schema}";
    public static final String TABLE = SCHEMA + "/tables/{table}";

    /** How an API words its errors. */
    enum Dialect {
        DELTA,
        ICEBERG,
        CLASSIC
    }

    /** The first prefix that matches decides. It goes by the path because many errors arise before a resource is chosen. */
    private static final List<Map.Entry<String, Dialect>> DIALECTS = List.of(
            Map.entry(DELTA, Dialect.DELTA),
            Map.entry(ICEBERG, Dialect.ICEBERG),
            Map.entry(ICEBERG_ALIAS, Dialect.ICEBERG),
            Map.entry(SLUICE, Dialect.DELTA),
            // Besides CLASSIC, its clients try other versions and services of Unity Catalog.
            Map.entry("/api/", Dialect.CLASSIC));

    private Routes() {}

    static Dialect dialectOf(String path) {
        return DIALECTS.stream()
                .filter(api -> path.startsWith(api.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(Dialect.DELTA);
    }
}
