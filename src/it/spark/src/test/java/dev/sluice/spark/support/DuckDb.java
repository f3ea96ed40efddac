package dev.sluice.spark.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.List;

/** DuckDB from the Python suite's virtual environment, attached to the catalog {@code unity} of the shared server. */
public final class DuckDb {
    private DuckDb() {}

    public static DuckDb orSkip() {
        assumeTrue(Python.isInstalled(), "DuckDB is not installed. To enable this test, see src/it/python/README.md");
        return new DuckDb();
    }

    /** Runs a statement in a new process, and returns each row as its values joined by {@code |}. */
    public List<String> rows(String statement) throws IOException, InterruptedException {
        return Python.run("-m", "support.duck", Server.shared().url(), "unity", statement)
                .lines()
                .toList();
    }

    /** The same for one table on MinIO, in any catalog of any server. */
    public List<String> rows(String statement, Server server, String catalog, Minio minio, String location)
            throws IOException, InterruptedException {
        return Python.run(minio.clientEnvironment(), "-m", "support.duck", server.url(), catalog, statement, location)
                .lines()
                .toList();
    }
}
