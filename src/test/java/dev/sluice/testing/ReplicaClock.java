package dev.sluice.testing;

import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The clock of the running Quarkus test's server. It is right unless a test sets it ahead. */
@Singleton
public final class ReplicaClock extends Clock {
    private volatile Duration error = Duration.ZERO;

    public void whileAhead(Duration by, Runnable work) {
        error = by;
        try {
            work.run();
        } finally {
            error = Duration.ZERO;
        }
    }

    @Override
    public Instant instant() {
        return Instant.now().plus(error);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return Clock.offset(Clock.system(zone), error);
    }
}
