package dev.sluice.spark.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Runs {@code export_readers.py} in the Python suite's virtual environment. */
public final class PythonReaders {
    private static final Path SUITE = Path.of("..", "python").toAbsolutePath();
    private static final Path PYTHON = Path.of(
            System.getenv().getOrDefault("IT_VENV", SUITE.resolve(".venv").toString()), "bin", "python");

    private PythonReaders() {}

    public static boolean areInstalled() {
        return Files.isExecutable(PYTHON);
    }

    /** For the end of a test: marks it as skipped if its Python part could not run. */
    public static void assumeInstalled() {
        assumeTrue(
                areInstalled(),
                "Only Spark and Kernel read the export. For the other readers, see src/it/python/README.md.");
    }

    public static JsonNode report(String location, long first, long last) throws IOException, InterruptedException {
        Path build = Path.of(System.getProperty("build.directory"));
        Path output = Files.createTempFile(build, "export-readers-", ".json");
        Path errors = build.resolve("export-readers.log");
        Process python = new ProcessBuilder(
                        PYTHON.toString(),
                        "-B",
                        "export_readers.py",
                        location,
                        Long.toString(first),
                        Long.toString(last))
                .directory(SUITE.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            assertThat(python.waitFor(2, TimeUnit.MINUTES)).as("Python ends").isTrue();
            assertThat(python.exitValue()).as(Files.readString(errors)).isZero();
            return new ObjectMapper().readTree(output.toFile());
        } finally {
            python.destroyForcibly();
        }
    }
}
