package dev.sluice.export;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.quarkus.runtime.Startup;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Reports the greatest lags, and the number of exports in each state. Tables go by id, since metrics are open to all. */
@Startup
@Singleton
final class ExportGauges {
    /** Bounds the number of series. */
    private static final int MAX_LAGS = 100;

    private final ExportLedger ledger;
    private final MultiGauge lags;
    private final MultiGauge states;

    ExportGauges(ExportLedger ledger, MeterRegistry meters) {
        this.ledger = ledger;
        this.lags = MultiGauge.builder("sluice.export.lag")
                .baseUnit("versions")
                .description("Versions still to be exported")
                .register(meters);
        this.states = MultiGauge.builder("sluice.exports")
                .description("Exports in each state")
                .register(meters);
    }

    @Scheduled(identity = "Reading export lags", every = "10s", delayed = "10s", concurrentExecution = SKIP)
    void run() {
        List<ExportStatus> exports;
        try {
            exports = ledger.all();
        } catch (RuntimeException e) {
            // Other replicas may still be committing, so the last reading would call stale exports current.
            lags.register(List.of(), true);
            reportStates(state -> Double.NaN);
            throw e;
        }
        lags.register(
                exports.stream()
                        .sorted(Comparator.comparingLong(ExportStatus::lag).reversed())
                        .limit(MAX_LAGS)
                        .<MultiGauge.Row<?>>map(status -> MultiGauge.Row.of(
                                Tags.of(
                                        "table_id",
                                        status.export().tableId().toString(),
                                        "export",
                                        status.export().name().text()),
                                status.lag()))
                        .toList(),
                true);
        reportStates(state ->
                exports.stream().filter(status -> status.state() == state).count());
    }

    private void reportStates(ToDoubleFunction<Export.State> count) {
        states.register(
                Stream.of(Export.State.values())
                        .<MultiGauge.Row<?>>map(
                                state -> MultiGauge.Row.of(Tags.of("state", state.name()), count.applyAsDouble(state)))
                        .toList(),
                true);
    }
}
