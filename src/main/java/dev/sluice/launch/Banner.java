package dev.sluice.launch;

/** The start-up message, with a new user's next steps. It holds no secret, because console output gets logged. */
record Banner(String url, boolean embedded, boolean authenticated) {
    String text(LaunchSettings settings) {
        return """

                Sluice is ready at %1$s
                  Swagger UI  %1$s/q/swagger-ui
                  Database    %2$s

                Connect Spark 4.1%3$s:

                %4$s
                """.formatted(
                        url,
                        embedded ? "embedded, in " + settings.dataDir() : "external",
                        embedded ? "" : " (in place of unity, name a catalog that you have created)",
                        sparkCommand());
    }

    String sparkCommand() {
        return """
                spark-sql \\
                  --packages io.delta:delta-spark_4.1_2.13:4.4.1,io.unitycatalog:unitycatalog-spark_4.1_2.13:0.6.0 \\
                  --conf spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension \\
                  --conf spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog \\
                  --conf spark.sql.catalog.unity=io.unitycatalog.spark.UCSingleCatalog \\
                  --conf spark.sql.catalog.unity.uri=%s \\
                  --conf spark.sql.catalog.unity.token=%s \\
                  --conf spark.sql.defaultCatalog=unity""".formatted(url, authenticated ? "\"$TOKEN\"" : "none");
    }
}
