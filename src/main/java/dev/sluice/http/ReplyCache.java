package dev.sluice.http;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.access.Action;
import dev.sluice.access.Caller;
import dev.sluice.access.Scope;
import dev.sluice.catalog.CachedScopes.Version;
import dev.sluice.catalog.RepeatedReads;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import dev.sluice.telemetry.Tracing;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers a repeated read on the event loop, with the reply that its resource gave last time. Each such request still waits for
 * the database to confirm that nothing has changed, and passes the gate. Any other goes on to its resource.
 */
@Singleton
public final class ReplyCache {
    private record Request(
            Caller caller,
            HttpMethod method,
            String uri,
            @Nullable String accept) {}

    private record Validity(String etag, long untilNanos) {}

    /** The body is a wire record until the reply is first repeated, and then a {@link Buffer}. A 204 has none. */
    private record Reply(
            Action read,
            Version version,
            String route,
            @Nullable Object body,
            @Nullable Validity validity) {
        boolean hasLapsed() {
            return validity != null && System.nanoTime() - validity.untilNanos() > 0;
        }

        int bytes() {
            return 1_000 + version.bytes() + (body instanceof Buffer json ? json.length() : 4 * version.tableBytes());
        }
    }

    private final Cache<Request, Reply> replies = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(Runtime.getRuntime().maxMemory() / 12)
            .<Request, Reply>weigher((request, reply) ->
                    request.uri().length() + String.valueOf(request.accept()).length() + reply.bytes())
            .build();

    private final RepeatedReads reads;
    private final CurrentCaller caller;
    private final RoutingContext current;
    private final boolean enabled;

    ReplyCache(RepeatedReads reads, CurrentCaller caller, RoutingContext current, Tracing tracing) {
        this.reads = reads;
        this.caller = caller;
        this.current = current;
        // A trace finds a request's use of the database by its thread.
        this.enabled = reads.arePossible() && tracing.traces().isEmpty();
    }

    /** Keeps the current request's reply, and returns it. It must follow from the scope and its catalog or schema alone. */
    public <T> T keep(Action read, Scope scope, T body) {
        put(read, scope, body, null);
        return body;
    }

    public void keepNoContent(Action read, Scope scope) {
        put(read, scope, null, null);
    }

    /** For a reply with an ETag, which stays right only for a while, as one with a credential does. */
    public void keepFor(Duration time, Action read, Scope scope, String json, String etag) {
        put(read, scope, Buffer.buffer(json), new Validity(etag, System.nanoTime() + time.toNanos()));
    }

    /** Whether the request says that its client has the reply with this ETag. */
    public static boolean isKnown(@Nullable String ifNoneMatch, String etag) {
        return ifNoneMatch != null && ifNoneMatch.contains(etag);
    }

    private void put(Action read, Scope scope, @Nullable Object body, @Nullable Validity validity) {
        if (enabled) {
            Request request = keyOf(current, caller.get());
            String route = Operation.of(current, Vertx.currentContext()).route();
            reads.versionOf(request.caller(), read, scope)
                    .ifPresent(version -> replies.put(request, new Reply(read, version, route, body, validity)));
        }
    }

    void install(@Observes Router router) {
        if (enabled) {
            router.route(Operation.API)
                    .method(HttpMethod.GET)
                    .method(HttpMethod.HEAD)
                    .order(RouteOrder.REPLY_CACHE)
                    .handler(this::answer);
        }
    }

    private void answer(RoutingContext context) {
        Request request =
                caller.find(context).map(known -> keyOf(context, known)).orElse(null);
        Reply reply = request == null ? null : replies.getIfPresent(request);
        if (request == null || reply == null || reply.hasLapsed() || EarlyRefusal.mayBeLarge(context.request())) {
            context.next();
            return;
        }
        Context loop = Vertx.currentContext();
        RouteTemplates.set(loop, reply.route());
        reads.admit(request.caller(), reply.read(), reply.version(), work -> loop.runOnContext(turn -> work.run()))
                .thenAccept(admitted -> {
                    if (context.response().closed()) {
                        return;
                    }
                    if (admitted) {
                        send(context, request, reply);
                    } else {
                        replies.invalidate(request);
                        context.next();
                    }
                })
                .exceptionally(failure -> refuse(context, Objects.requireNonNullElse(failure.getCause(), failure)));
    }

    private void send(RoutingContext context, Request request, Reply reply) {
        Object body = reply.body();
        Validity validity = reply.validity();
        if (validity != null) {
            context.response().putHeader(HttpHeaders.ETAG, validity.etag());
        }
        if (validity != null && isKnown(context.request().getHeader(HttpHeaders.IF_NONE_MATCH), validity.etag())) {
            context.response().setStatusCode(304).end();
        } else if (body == null) {
            context.response().setStatusCode(204).end();
        } else if (body instanceof Buffer json) {
            context.response()
                    .putHeader(HttpHeaders.CONTENT_TYPE, "application/json;charset=UTF-8")
                    .end(json);
        } else {
            Reply written =
                    new Reply(reply.read(), reply.version(), reply.route(), Buffer.buffer(Json.write(body)), null);
            replies.put(request, written);
            send(context, request, written);
        }
        context.request().resume();
    }

    private static Request keyOf(RoutingContext context, Caller caller) {
        HttpServerRequest request = context.request();
        return new Request(caller, request.method(), request.uri(), request.getHeader(HttpHeaders.ACCEPT));
    }

    private static @Nullable Void refuse(RoutingContext context, Throwable failure) {
        if (failure instanceof CatalogException error) {
            EarlyRefusal.send(context, error.kind(), error.getMessage());
        } else {
            context.fail(failure);
        }
        return null;
    }
}
