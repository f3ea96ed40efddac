package dev.sluice.console.table;

import dev.sluice.access.Target.TableName;
import dev.sluice.http.Routes;
import dev.sluice.model.Json;
import dev.sluice.model.TableState;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What to paste into each engine to read one table. Names are quoted for the language that they land in. */
public record EngineSettings(String url, TableName name, TableState table, String token) {

    public record Snippet(String engine, String language, String code) {}

    List<Snippet> snippets() {
        Stream<Snippet> byKind =
                table.isManaged() ? Stream.of(pyIceberg(), trino(), clickHouse()) : Stream.of(polars());
        return Stream.concat(Stream.of(spark(), duckDb()), byKind).toList();
    }

    private Snippet spark() {
        String catalog = "spark.sql.catalog." + name.catalog();
        String query = Stream.of(name.catalog(), name.schema(), name.table())
                .map(part -> quoted(part, "`"))
                .collect(Collectors.joining(".", "SELECT * FROM ", " LIMIT 10"));
        return new Snippet("Spark 4.1", "Shell", """
                spark-sql \\
                  --packages io.delta:delta-spark_4.1_2.13:4.4.1,io.unitycatalog:unitycatalog-spark_4.1_2.13:0.6.0 \\
                  --conf spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension \\
                  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog \\
                  --conf %s \\
                  --conf %s \\
                  --conf %s \\
                  -e %s""".formatted(
                        inShell(catalog + "=io.unitycatalog.spark.UCSingleCatalog"),
                        inShell(catalog + ".uri=" + url),
                        inShell(catalog + ".token=" + token),
                        inShell(query)));
    }

    private Snippet duckDb() {
        return new Snippet("DuckDB", "SQL", """
                INSTALL unity_catalog; INSTALL delta; INSTALL httpfs;
                LOAD unity_catalog;
                CREATE SECRET (TYPE unity_catalog, ENDPOINT %s, TOKEN '%s');
                ATTACH %s AS sluice (TYPE unity_catalog, DEFAULT_SCHEMA %s);
                FROM sluice.%s.%s LIMIT 10;""".formatted(
                        quoted(url, "'"),
                        token,
                        quoted(name.catalog(), "'"),
                        quoted(name.schema(), "'"),
                        quoted(name.schema(), "\""),
                        quoted(name.table(), "\"")));
    }

    private Snippet polars() {
        return new Snippet("Polars", "Python", """
                import polars as pl

                catalog = pl.Catalog(%s, bearer_token="%s", require_https=%s)
                catalog.scan_table(%s, %s, %s).head(10).collect()""".formatted(
                        Json.write(url),
                        token,
                        url.startsWith("https") ? "True" : "False",
                        Json.write(name.catalog()),
                        Json.write(name.schema()),
                        Json.write(name.table())));
    }

    private Snippet pyIceberg() {
        return new Snippet("PyIceberg and Polars", "Python", """
                import polars as pl
                from pyiceberg.catalog import load_catalog

                catalog = load_catalog("sluice", uri=%s, warehouse=%s, token="%s")
                table = catalog.load_table((%s, %s))
                pl.scan_iceberg(table).head(10).collect()""".formatted(
                        Json.write(icebergUrl()),
                        Json.write(name.catalog()),
                        token,
                        Json.write(name.schema()),
                        Json.write(name.table())));
    }

    private Snippet trino() {
        String storage = table.location().isLocal() ? "fs.native-local.enabled=true\nlocal.location=/" : """
                iceberg.rest-catalog.vended-credentials-enabled=true
                # Also switch on Trino's file system for your store, as with fs.native-s3.enabled=true.""";
        return new Snippet("Trino", "etc/catalog/sluice.properties", """
                connector.name=iceberg
                iceberg.catalog.type=rest
                iceberg.rest-catalog.uri=%s
                iceberg.rest-catalog.warehouse=%s
                iceberg.rest-catalog.security=OAUTH2
                iceberg.rest-catalog.oauth2.token=%s
                %s""".formatted(
                        icebergUrl(), withoutEscapes(name.catalog()), token, storage));
    }

    private Snippet clickHouse() {
        return new Snippet("ClickHouse", "SQL", """
                SET allow_experimental_database_iceberg = 1;
                CREATE DATABASE sluice ENGINE = DataLakeCatalog(%s)
                  SETTINGS catalog_type = 'rest', warehouse = %s, auth_header = 'Authorization: Bearer %s'%s;
                SELECT * FROM sluice.%s LIMIT 10;""".formatted(
                        quoted(icebergUrl() + "/v1", "'"),
                        quoted(withoutEscapes(name.catalog()), "'"),
                        token,
                        table.location().isLocal() ? ", vended_credentials = 0" : "",
                        quoted(withoutEscapes(name.schema() + "." + name.table()), "`")));
    }

    private String icebergUrl() {
        return url + Routes.CLASSIC + "/iceberg";
    }

    /** As SQL does it, by doubling the mark. */
    private static String quoted(String text, String mark) {
        return mark + text.replace(mark, mark + mark) + mark;
    }

    /** For a language in which a backslash starts an escape. */
    private static String withoutEscapes(String text) {
        return text.replace("\\", "\\\\");
    }

    private static String inShell(String text) {
        return text.matches("[\\w.:/=-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
