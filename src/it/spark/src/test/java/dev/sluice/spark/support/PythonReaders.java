package dev.sluice.spark.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;

/** Runs {@code export_readers.py} in the Python suite's virtual environment. */
public final class PythonReaders {
    private PythonReaders() {}

    public static boolean areInstalled() {
        return Python.isInstalled();
    }

    /** For the end of a test: marks it as skipped if its Python part could not run. */
    public static void assumeInstalled() {
        assumeTrue(
                areInstalled(),
                "Only Spark and Kernel read the export. For the other readers, see src/it/python/README.md.");
    }

    public static JsonNode report(String location, long first, long last) throws IOException, InterruptedException {
        return new ObjectMapper()
                .readTree(Python.run("export_readers.py", location, Long.toString(first), Long.toString(last)));
    }
}
