package dev.sluice.spark.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The Python package deltalake, through the commands of {@code path_tables.py}. */
public record Deltalake(Map<String, String> environment) {
    public static void assumeInstalled() {
        assumeTrue(
                Python.isInstalled(), "deltalake is not installed. To enable this test, see src/it/python/README.md");
    }

    /** Runs a command in a new process, and returns the lines that it printed. */
    public List<String> run(String command, List<String> arguments) throws IOException, InterruptedException {
        List<String> line = new ArrayList<>(List.of("path_tables.py", command));
        line.addAll(arguments);
        return Python.run(environment, line.toArray(String[]::new)).lines().toList();
    }
}
