package dev.sluice.http;

import dev.sluice.catalog.RequestBudget;
import dev.sluice.http.Admission.Ticket;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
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
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Passes the requests of the API and the console through {@link Admission}, and answers 503 to those that get no slot. Probes never wait. */
@Singleton
public final class OverloadShedding implements RunningRequests, RequestBudget {
    /** A body's JSON tree, and the copies that are made on its way to the database, take many times its size. */
    private static final int HEAP_PER_BODY_BYTE = 32;

    private static final long SMALL_BODY_BYTES = 32 * 1024;
    private static final String OVERLOADED =
            "The server is overloaded (sluice.overload). Send the same request again shortly.";
    private static final Pattern COMMIT_PATH =
            Pattern.compile(Pattern.quote(Routes.DELTA) + Routes.TABLE.replaceAll("\\{\\w+}", "[^/]+"));

    private interface Claim {
        boolean isGranted(Claims held) throws InterruptedException;
    }

    private final Admission admission;
    private final TableMemory tableMemory;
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
        this.tableMemory = new TableMemory(bodyBytes);
        this.longestWaitMillis = Math.max(1, limits.longestWait().toMillis());
        this.maxBodyBytes = maxBodyBytes.asLongValue();
        this.shed = meters.counter("sluice.requests.shed");
        Gauge.builder("sluice.requests.running", admission, Admission::running).register(meters);
        Gauge.builder("sluice.requests.waiting", admission, Admission::waiting).register(meters);
        Gauge.builder("sluice.requests.in.hooks", admission, Admission::inHooks).register(meters);
    }

    @Override
    public int running() {
        return admission.running();
    }

    @Override
    public void reserveForTable(long bytes) {
        if (bytes > SMALL_TABLE_BYTES) {
            claim(held -> held.awaitRoomForTable(tableMemory, bytes, longestWaitMillis));
        }
    }

    @Override
    public void startWaiting(String catalog) {
        claim(held -> admission.moveToHooks(held.ticket(), Text.fold(catalog)));
    }

    /** For a body that did not say how long it is. Once it is no longer small, it may be the largest allowed. */
    public void afterReadingBody(long bytesSoFar) {
        if (bytesSoFar > SMALL_BODY_BYTES) {
            claim(held -> admission.awaitRoomForBody(held.ticket(), maxBodyBytes, longestWaitMillis));
        }
    }

    private void claim(Claim claim) {
        Claims held = Claims.current().orElse(null);
        try {
            if (held == null || claim.isGranted(held)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        shed.increment();
        RoutingContext request = held.request();
        if (!request.response().headWritten()) {
            request.response().putHeader(HttpHeaders.RETRY_AFTER, "1");
        }
        throw overloaded(request).error(OVERLOADED);
    }

    void install(@Observes Router router) {
        router.route(Operation.API).order(RouteOrder.ADMISSION).handler(this::admit);
        router.route(Operation.CONSOLE).order(RouteOrder.ADMISSION).handler(this::admit);
    }

    private void admit(RoutingContext request) {
        Context context = Vertx.currentContext();
        HttpServerRequest http = request.request();
        RequestClass requestClass = RequestClass.of(http.method().name(), http.path(), http.query());
        Ticket ticket = new Ticket(requestClass, weight(http), () -> context.runOnContext(turn -> proceed(request)));
        Claims claims = new Claims(admission, ticket, requestClass.catalog(), request);
        claims.attachTo(context);
        request.addEndHandler(end -> claims.leave());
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

    private static long weight(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        long bytes = length == null ? 0 : Long.parseLong(length);
        return bytes > SMALL_BODY_BYTES ? bytes : 0;
    }

    private void refuse(RoutingContext request) {
        shed.increment();
        request.response().putHeader(HttpHeaders.RETRY_AFTER, "1");
        ErrorReply.send(request, overloaded(request), OVERLOADED);
        request.request().resume();
    }

    /** A commit may be the resend of a stored one, so its writer must be told that the outcome is unknown. */
    private static ErrorKind overloaded(RoutingContext request) {
        boolean commit = request.request().method().equals(HttpMethod.POST)
                && COMMIT_PATH.matcher(request.request().path()).matches();
        return commit ? ErrorKind.COMMIT_UNAVAILABLE : ErrorKind.UNAVAILABLE;
    }
}
