package dev.sluice.rest;

/** Where each API is served. */
public final class Routes {
    public static final String CLASSIC = "/api/2.1/unity-catalog";
    public static final String DELTA = CLASSIC + "/delta/v1";
    public static final String SLUICE = "/api/sluice/v1";

    /** The one API route that needs no bearer token. */
    public static final String OAUTH_TOKEN = SLUICE + "/oauth/token";

    public static final String CATALOG = "/catalogs/{catalog}";
    public static final String SCHEMA = CATALOG + "/schemas/{schema}";
    public static final String TABLE = SCHEMA + "/tables/{table}";

    private Routes() {}
}
