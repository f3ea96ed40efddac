package dev.sluice.hooks;

import dev.sluice.hooks.lua.Verdict;
import dev.sluice.model.CatalogException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Suspends a hook on a table after repeated runaways (out of time or memory), since each kills a worker process. Saving
 * its action file or script changes the key, which resets the count on every replica.
 */
final class CircuitBreaker {
    private static final int MAX_RUNAWAYS = 3;
    private static final Duration SUSPENSION = Duration.ofMinutes(1);
    private static final Duration FORGET_AFTER = Duration.ofHours(1);

    private record Strikes(int count, Instant last, String message) {}

    private final Map<String, Strikes> strikes = new ConcurrentHashMap<>();
    private final InstantSource clock;

    CircuitBreaker(InstantSource clock) {
        this.clock = clock;
    }

    /** After each suspension, one run is let through. */
    void requireClosed(String key) {
        Strikes known = strikes.get(key);
        if (known == null || known.count() < MAX_RUNAWAYS) {
            return;
        }
        Instant now = clock.instant();
        if (now.isBefore(known.last().plus(SUSPENSION))
                || !strikes.replace(key, known, new Strikes(known.count(), now, known.message()))) {
            throw CatalogException.invalid("it ran away " + known.count()
                    + " times in a row, so it fails without running for a minute or until its action is saved. Last time, "
                    + known.message());
        }
    }

    void record(String key, Verdict verdict) {
        if (!verdict.status().isRunaway()) {
            strikes.remove(key);
            return;
        }
        Instant now = clock.instant();
        strikes.values().removeIf(known -> known.last().plus(FORGET_AFTER).isBefore(now));
        strikes.compute(
                key, (same, known) -> new Strikes(known == null ? 1 : known.count() + 1, now, verdict.message()));
    }
}
