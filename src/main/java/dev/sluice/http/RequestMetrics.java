package dev.sluice.http;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Times API requests by operation and status. Quarkus's own binder would label a refused request with its raw path. */
@Singleton
final class RequestMetrics {
    private static final Duration[] BUCKETS = LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 1_000, 2_500, 10_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private record Series(Operation operation, int status) {}

    private final MeterRegistry meters;
    private final Map<Series, Timer> timers = new ConcurrentHashMap<>();

    RequestMetrics(MeterRegistry meters) {
        this.meters = meters;
    }

    void install(@Observes Router router) {
        router.route(Operation.API).order(RouteOrder.METRICS).handler(this::time);
    }

    private void time(RoutingContext request) {
        long start = System.nanoTime();
        Context context = Vertx.currentContext();
        request.addEndHandler(end -> {
            Series series = new Series(Operation.of(request, context), Operation.status(request, end.succeeded()));
            timers.computeIfAbsent(series, this::register).record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
        });
        request.next();
    }

    private Timer register(Series series) {
        return Timer.builder("sluice.requests")
                .description("API requests, from their arrival to their reply")
                .tags(
                        "method",
                        series.operation().method(),
                        "route",
                        series.operation().route())
                .tag("status", Integer.toString(series.status()))
                .serviceLevelObjectives(BUCKETS)
                .register(meters);
    }
}
