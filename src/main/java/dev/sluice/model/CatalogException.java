package dev.sluice.model;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the caller: the problem, its cause and, where there is one, the remedy. */
public final class CatalogException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_LOGGED_CAUSE = 8_000;

    private final ErrorKind kind;

    CatalogException(ErrorKind kind, String message, @Nullable Throwable cause) {
        // Refusals are routine (every lost race is one), so they skip the cost of a stack trace.
        super(message, cause, true, !kind.isRefusal());
        this.kind = kind;
    }

    public static CatalogException invalid(String message) {
        return ErrorKind.INVALID_VALUE.error(message);
    }

    /** A message for any failure that is safe to show to the caller. */
    public static String explain(Throwable failure) {
        return failure instanceof CatalogException known
                ? known.getMessage()
                : "The server failed. Its log has the details.";
    }

    /** The innermost cause, on one line for the log. A cloud's library can take a page to say where it looked. */
    public static String rootCause(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause == null ? Text.quote(failure, MAX_LOGGED_CAUSE) : rootCause(cause);
    }

    /** Whether the message explains the failure fully, so that a log needs no stack trace. */
    public static boolean isExpected(Throwable failure) {
        return failure instanceof CatalogException known && known.kind != ErrorKind.INTERNAL;
    }

    /** The work's result, or nothing if it fails with one of these kinds. */
    public static <T> Optional<T> unless(Predicate<ErrorKind> kinds, Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (CatalogException e) {
            if (kinds.test(e.kind)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    public ErrorKind kind() {
        return kind;
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
