package dev.sluice.http;

import dev.sluice.http.Admission.Ticket;
import dev.sluice.model.ErrorKind;
import dev.sluice.telemetry.RunningRequests;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.quarkus.runtime.configuration.MemorySize;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Passes API requests through {@link Admission}, and answers 503 to those that get no slot. Probes never wait. */
@Singleton
final class OverloadShedding implements RunningRequests {
    /** A body's JSON tree, and the copies that are made on its way to the database, take many times its size. */
    private static final int HEAP_PER_BODY_BYTE = 32;

    private static final long SMALL_BODY_BYTES = 32 * 1024;
    private static final Set<HttpMethod> WITH_BODY = Set.of(HttpMethod.POST, HttpMethod.PUT, HttpMethod.PATCH);
    private static final Pattern COMMIT_PATH =
            Pattern.compile(Pattern.quote(Routes.DELTA) + Routes.TABLE.replaceAll("\\{\\w+}", "[^/]+"));

    private final Admission admission;
    private final long longestWaitMillis;
    private final long maxBodyBytes;
    private final Counter shed;

    OverloadShedding(
            OverloadSettings limits,
            @ConfigProperty(name = "quarkus.http.limits.max-body-size") MemorySize maxBodyBytes,
            MeterRegistry meters) {
        if (limits.runningRequests() < 1) {
            throw new ConfigurationException("SLUICE_OVERLOAD_RUNNING_REQUESTS must be at least 1.");
        }
        long bodyBytes = limits.bodyBytes()
                .map(MemorySize::asLongValue)
                .orElse(Runtime.getRuntime().maxMemory() / HEAP_PER_BODY_BYTE);
        this.admission = new Admission(limits.runningRequests(), limits.waitingRequests(), bodyBytes);
        this.longestWaitMillis = Math.max(1, limits.longestWait().toMillis());
        this.maxBodyBytes = maxBodyBytes.asLongValue();
        this.shed = meters.counter("sluice.requests.shed");
        Gauge.builder("sluice.requests.running", admission, Admission::running).register(meters);
        Gauge.builder("sluice.requests.waiting", admission, Admission::waiting).register(meters);
    }

    @Override
    public int running() {
        return admission.running();
    }

    void install(@Observes Router router) {
        router.route(Operation.API).order(RouteOrder.ADMISSION).handler(this::admit);
    }

    private void admit(RoutingContext request) {
        Context context = Vertx.currentContext();
        Ticket ticket = new Ticket(weight(request.request()), () -> context.runOnContext(turn -> proceed(request)));
        request.put(WorkInProgress.SLOT, new WorkInProgress.Slot(admission, ticket));
        request.addEndHandler(end -> admission.leave(ticket));
        switch (admission.enter(ticket)) {
            case RUN -> request.next();
            case WAIT -> {
                long timer = request.vertx().setTimer(longestWaitMillis, fired -> {
                    if (admission.giveUp(ticket)) {
                        refuse(request);
                    }
                });
                request.addEndHandler(end -> request.vertx().cancelTimer(timer));
            }
            case REFUSE -> refuse(request);
        }
    }

    private static void proceed(RoutingContext request) {
        if (!request.response().closed()) {
            request.next();
        }
    }

    /** A body that does not say how long it is may be the largest allowed. */
    private long weight(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length != null) {
            long bytes = Long.parseLong(length);
            return bytes > SMALL_BODY_BYTES ? bytes : 0;
        }
        boolean streamed =
                request.version() == HttpVersion.HTTP_2 || request.headers().contains(HttpHeaders.TRANSFER_ENCODING);
        return streamed && WITH_BODY.contains(request.method()) ? maxBodyBytes : 0;
    }

    private void refuse(RoutingContext request) {
        shed.increment();
        // This may be the resend of a stored commit, so the writer must be told that the outcome is unknown.
        boolean commit = request.request().method().equals(HttpMethod.POST)
                && COMMIT_PATH.matcher(request.request().path()).matches();
        request.response().putHeader(HttpHeaders.RETRY_AFTER, "1");
        ErrorReply.send(
                request,
                commit ? ErrorKind.COMMIT_UNAVAILABLE : ErrorKind.UNAVAILABLE,
                "The server is overloaded (sluice.overload). Send the same request again shortly.");
        request.request().resume();
    }
}
