package dev.sluice.cli.client;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ends a command with a message for its user. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ExitCode code;

    public Failure(ExitCode code, String message) {
        this(code, message, null);
    }

    public Failure(ExitCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public static Failure misuse(String message) {
        return new Failure(ExitCode.MISUSED, message);
    }

    /** The work's result, or nothing if it fails in one of these ways. */
    public static <T> Optional<T> unless(Supplier<T> work, ExitCode... codes) {
        try {
            return Optional.of(work.get());
        } catch (Failure e) {
            if (List.of(codes).contains(e.code)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public ExitCode code() {
        return code;
    }

    /** Whether no whole reply came, as opposed to a reply that reports an error. */
    public boolean isLostConnection() {
        return code == ExitCode.UNAVAILABLE && getCause() != null;
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
