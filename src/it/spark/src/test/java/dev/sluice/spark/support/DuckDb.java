package dev.sluice.spark.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** DuckDB from the Python suite's virtual environment, attached to the catalog {@code unity} of the shared server. */
public record DuckDb(Path python) {
    private static final Path BUILD = Path.of(System.getProperty("build.directory"));
    private static final Path PYTHON_SUITE = BUILD.resolve("../../python").normalize();

    public static DuckDb orSkip() {
        Path python = Path.of(
                System.getenv()
                        .getOrDefault("IT_VENV", PYTHON_SUITE.resolve(".venv").toString()),
                "bin",
                "python");
        assumeTrue(Files.exists(python), python + " is missing. To enable this test, see src/it/python/README.md");
        return new DuckDb(python);
    }

    /** Runs a statement in a new process, and returns each row as its values joined by {@code |}. */
    public List<String> rows(String statement) throws IOException, InterruptedException {
        Path output = Files.createTempFile(BUILD, "duckdb", ".txt");
        Process process = new ProcessBuilder(
                        python.toString(), "-m", "support.duck", Server.shared().url(), "unity", statement)
                .directory(PYTHON_SUITE.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES))
                    .as("DuckDB has finished")
                    .isTrue();
            assertThat(process.exitValue())
                    .as("exit code after %s", Files.readString(output))
                    .isZero();
            return Files.readAllLines(output);
        } finally {
            process.destroyForcibly();
        }
    }
}
