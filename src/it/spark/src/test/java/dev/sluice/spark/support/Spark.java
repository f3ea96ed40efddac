package dev.sluice.spark.support;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;

/** The one Spark session of the test run. Its catalog {@code unity} is that of {@link Server#shared()}. */
public final class Spark {
    private static SparkSession session;

    private Spark() {}

    public static synchronized SparkSession session() {
        if (session == null) {
            Server server = Server.shared();
            session = start();
            addCatalog("unity", server);
        }
        return session;
    }

    /**
     * Points Spark at the catalog of that name on a server. The options are the connector's: {@code token} or
     * {@code auth.*}. Spark binds a name once, so each server and each caller needs a catalog of its own.
     */
    public static void addCatalog(String name, Server server, Map<String, String> options) {
        addCatalog(session(), name, server, options);
    }

    /** The same in a further session, which can use the catalog as another caller. */
    public static void addCatalog(SparkSession in, String name, Server server, Map<String, String> options) {
        String key = "spark.sql.catalog." + name;
        var conf = in.conf();
        if (conf.contains(key)) {
            throw new IllegalArgumentException("Spark already has a catalog named " + name);
        }
        conf.set(key, "io.unitycatalog.spark.UCSingleCatalog");
        conf.set(key + ".uri", server.url());
        options.forEach((option, value) -> conf.set(key + "." + option, value));
    }

    /** The same for a server without authentication. */
    public static void addCatalog(String name, Server server) {
        addCatalog(name, server, Map.of("token", ""));
    }

    public static void sql(String statement) {
        session().sql(statement);
    }

    /** Each row as its values joined by {@code |}. */
    public static List<String> rows(String query) {
        return session().sql(query).collectAsList().stream()
                .map(row -> row.mkString("|"))
                .toList();
    }

    /** The name of a view of the table's history, since DESCRIBE HISTORY cannot be a subquery. */
    public static String history(String table) {
        session().sql("DESCRIBE HISTORY " + table).createOrReplaceTempView("history");
        return "history";
    }

    /** Deletes every file that the table does not need, however new. */
    public static void vacuumAll(String table) {
        String check = "spark.databricks.delta.retentionDurationCheck.enabled";
        session().conf().set(check, false);
        try {
            sql("VACUUM " + table + " RETAIN 0 HOURS");
        } finally {
            session().conf().unset(check);
        }
    }

    /** Makes the next read rebuild the table from the server and storage alone, as another cluster would. */
    public static void forgetCachedTables() {
        DeltaLog.clearCache();
    }

    private static SparkSession start() {
        Path warehouse = Path.of(System.getProperty("build.directory"), "spark-warehouse");
        return SparkSession.builder()
                .master("local[2]")
                .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .config("spark.sql.warehouse.dir", warehouse.toUri().toString())
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                // Otherwise Delta settles races between this JVM's writers before the server sees them.
                .config("spark.databricks.delta.commitLock.enabled", false)
                // The tables hold a few rows, so planning and compiling cost far more than running.
                .config("spark.sql.shuffle.partitions", 1)
                .config("spark.default.parallelism", 1)
                .config("spark.databricks.delta.snapshotPartitions", 1)
                .config("spark.sql.adaptive.enabled", false)
                .config("spark.sql.codegen.wholeStage", false)
                .config("spark.sql.codegen.cache.maxEntries", 2000)
                .config("spark.sql.ui.explainMode", "simple")
                .config("spark.sql.maxPlanStringLength", 0)
                .getOrCreate();
    }
}
