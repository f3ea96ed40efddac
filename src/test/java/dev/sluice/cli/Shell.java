package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.terminal.Terminal;
import dev.sluice.testing.Json;
import dev.sluice.testing.TempFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs commands as one user: through {@code bin/sluice} of a package, or in this JVM, which is much quicker. */
public record Shell(Path launcher, Map<String, String> environment, String typed) {
    public record Result(int code, String out, String err) {
        public Result expecting(ExitCode expected) {
            assertThat(code).as("the exit code after%n%s%s", out, err).isEqualTo(expected.number());
            return this;
        }

        JsonNode json() {
            return Json.parse(out);
        }
    }

    public static Shell inProcess(String url, String token) {
        return new Shell(null, Map.of("SLUICE_URL", url, "SLUICE_TOKEN", token), null);
    }

    Shell with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new Shell(launcher, more, typed);
    }

    /** As at a terminal, where the user answers this. */
    Shell typing(String answer) {
        return new Shell(launcher, environment, answer);
    }

    /** The output of a command that must succeed. */
    public String ok(String words, Object... more) {
        return run(words, more).expecting(ExitCode.DONE).out();
    }

    JsonNode json(String words, Object... more) {
        return Json.parse(ok(words + " --json", more));
    }

    /** The words are split at spaces, and each further argument is one word. */
    public Result run(String words, Object... more) {
        List<String> arguments = Stream.concat(
                        Stream.of(words.split(" ", -1)), Stream.of(more).map(String::valueOf))
                .toList();
        try {
            return launcher == null ? call(arguments) : launch(arguments);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Result call(List<String> arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        InputStream in = new ByteArrayInputStream(Objects.toString(typed, "").getBytes(StandardCharsets.UTF_8));
        int code = Cli.run(
                new Terminal(environment, in, new PrintWriter(out), new PrintWriter(err), typed != null, false),
                arguments.toArray(String[]::new));
        return new Result(code, out.toString(), err.toString());
    }

    private Result launch(List<String> arguments) throws IOException {
        try (TempFolder folder = TempFolder.create()) {
            Path out = folder.path().resolve("out");
            Path err = folder.path().resolve("err");
            ProcessBuilder builder = new ProcessBuilder(
                            Stream.concat(Stream.of(launcher.toString()), arguments.stream())
                                    .toList())
                    .directory(folder.path().toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            builder.environment().keySet().removeIf(name -> name.matches("SLUICE_.*|(JDK_)?JAVA_.*"));
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
            builder.environment().putAll(environment);
            Process process = builder.start();
            process.onExit().completeOnTimeout(process, 2, TimeUnit.MINUTES).join();
            return new Result(
                    process.destroyForcibly().onExit().join().exitValue(),
                    Files.readString(out),
                    Files.readString(err));
        }
    }
}
