package dev.sluice.hooks.lua;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The end of a hook's time, on the monotonic clock. */
public record Deadline(Duration allowed, long nanoTime) {
    public static Deadline after(Duration allowed) {
        return new Deadline(allowed, System.nanoTime() + allowed.toNanos());
    }

    /** Never zero, which many APIs treat as no limit. */
    public Duration remaining() {
        return Duration.ofNanos(Math.max(1, nanoTime - System.nanoTime()));
    }

    public boolean hasPassed() {
        return nanoTime - System.nanoTime() <= 0;
    }

    /** Returns false if the deadline came first. */
    public boolean sleep(Duration pause) {
        try {
            TimeUnit.NANOSECONDS.sleep(Math.min(pause.toNanos(), remaining().toNanos()));
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
        return !hasPassed();
    }

    public String overrun() {
        return "did not finish within " + allowed.toMillis() + " ms";
    }

    public static CatalogException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return ErrorKind.UNAVAILABLE.error("The hook was interrupted. Try again.", cause);
    }
}
