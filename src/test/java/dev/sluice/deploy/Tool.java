package dev.sluice.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A program on the PATH. A test that needs a missing one is skipped. */
public record Tool(Path program) {
    record Result(int exitCode, String output) {
        String ok() {
            assertThat(exitCode).as(output).isZero();
            return output;
        }

        String failed() {
            assertThat(exitCode).as(output).isNotZero();
            return output;
        }
    }

    public static Tool named(String name) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent(), name + " is not on the PATH. Install it, or run .ci/run, which does.");
        return new Tool(found.get());
    }

    /** With nothing of the environment but the PATH, so that no cluster or proxy of the developer's is involved. */
    public ProcessBuilder command(List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(program.toString()).redirectErrorStream(true);
        builder.command().addAll(arguments);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment()
                .put("HOME", Path.of("target", "tools-home").toAbsolutePath().toString());
        return builder;
    }

    Result run(List<String> arguments) {
        return run(arguments, "");
    }

    Result run(List<String> arguments, String input) {
        try {
            Process process = command(arguments).start();
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(StandardCharsets.UTF_8));
            }
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Result(process.onExit().join().exitValue(), output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
