package dev.sluice.cli.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.client.Api;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.Route;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** What a command works with: the server, the output and the user. Picocli passes it to each command as a mixin. */
@Command
public final class Session {
    private static final String LOCAL_SERVER = "http://127.0.0.1:8080";

    private final GlobalOptions options;
    private final Terminal terminal;
    private @Nullable Api api;

    public Session(GlobalOptions options, Terminal terminal) {
        this.options = options;
        this.terminal = terminal;
    }

    public Api api() {
        if (api == null) {
            api = new Api(
                    Objects.requireNonNullElse(setting(options.url, "SLUICE_URL"), LOCAL_SERVER),
                    setting(options.token, "SLUICE_TOKEN"));
        }
        return api;
    }

    /** An option's value, or else its variable's. */
    public @Nullable String setting(@Nullable String option, String variable) {
        return option != null ? option : terminal.environment().get(variable);
    }

    public Output out() {
        return new Output(terminal, options.json);
    }

    /** A listing that the user has filtered. It shows the server's warnings, and takes a refusal for a wrong filter. */
    public Stream<JsonNode> list(Route route, String field) {
        try {
            JsonNode first = api().get(route);
            out().warnings(first);
            return api().list(route, first, field);
        } catch (Failure e) {
            throw e.code() == ExitCode.REFUSED ? new Failure(ExitCode.MISUSED, e.getMessage(), e) : e;
        }
    }

    public InputStream in() {
        return terminal.in();
    }

    public Progress progress(String work) {
        return new Progress(terminal, work);
    }

    /** Shows the time that a call takes, if that is long. */
    public <T> T waitFor(String work, Supplier<T> call) {
        Progress progress = progress(work);
        try (progress) {
            return call.get();
        }
    }

    /** False with {@code --yes}, when nothing need be fetched for a question. */
    public boolean asks() {
        return !options.yes;
    }

    /** Fails unless the user agrees. A script's input is left alone, so it must pass {@code --yes}. */
    public void confirm(String question) {
        if (!asks()) {
            return;
        }
        if (!terminal.isInteractive()) {
            throw new Failure(ExitCode.NOT_CONFIRMED, question + " Nothing was done. To go ahead, add --yes.");
        }
        terminal.out().flush();
        terminal.err().print(Printable.line(question) + " [y/N] ");
        terminal.err().flush();
        if (!answer().strip().matches("(?i)y|yes")) {
            throw new Failure(ExitCode.NOT_CONFIRMED, "Nothing was done.");
        }
    }

    private String answer() {
        try {
            String line = new BufferedReader(new InputStreamReader(terminal.in(), StandardCharsets.UTF_8)).readLine();
            if (line == null) {
                // Ctrl-D leaves the cursor behind the question.
                terminal.err().println();
            }
            return Objects.requireNonNullElse(line, "");
        } catch (IOException e) {
            throw new Failure(ExitCode.NOT_CONFIRMED, "The answer could not be read, so nothing was done.", e);
        }
    }
}
