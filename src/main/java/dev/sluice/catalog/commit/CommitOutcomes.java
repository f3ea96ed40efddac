package dev.sluice.catalog.commit;

import dev.sluice.model.ErrorKind;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Counts how commits end, in either dialect. Failures of updates that carry no commit are counted too. */
@Singleton
final class CommitOutcomes {
    enum Outcome {
        RATIFIED,
        REPLAYED,
        CONFLICT,
        THROTTLED,
        REFUSED,
        UNKNOWN;

        static Outcome of(ErrorKind kind) {
            return switch (kind) {
                case VERSION_CONFLICT, REQUIREMENT_CONFLICT -> CONFLICT;
                case BACKLOG_FULL -> THROTTLED;
                default -> kind.isRefusal() ? REFUSED : UNKNOWN;
            };
        }
    }

    private final Map<Outcome, Counter> counters = new EnumMap<>(Outcome.class);

    CommitOutcomes(MeterRegistry meters) {
        for (Outcome outcome : Outcome.values()) {
            counters.put(
                    outcome,
                    meters.counter("sluice.commits", "outcome", outcome.name().toLowerCase(Locale.ROOT)));
        }
    }

    void count(Outcome outcome) {
        Objects.requireNonNull(counters.get(outcome)).increment();
    }
}
