package dev.sluice.hooks.http;

import dev.sluice.hooks.lua.Deadline;
import dev.sluice.model.ErrorKind;
import dev.sluice.storage.Content;
import io.quarkus.runtime.util.ExceptionUtil;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Makes all HTTP calls of hooks: allowed hosts only, no redirects, and limits on the reply's time and size. */
public final class Outbound {
    private static final int MAX_REPLY_BYTES = 4 << 20;

    private final AllowList allowList;
    private @Nullable HttpClient client;

    public Outbound(AllowList allowList) {
        this.allowList = allowList;
    }

    public void requireAllowed(URI url) {
        allowList.require(url);
    }

    /** A call that gets no reply fails as a refusal, because the fault is not this server's. */
    public Reply send(Call call, Deadline deadline) {
        allowList.require(call.url());
        LimitedBody body = new LimitedBody(MAX_REPLY_BYTES);
        Future<HttpResponse<byte[]>> exchange = client().sendAsync(request(call, deadline), head -> body);
        try {
            HttpResponse<byte[]> reply = exchange.get(deadline.remaining().toNanos(), TimeUnit.NANOSECONDS);
            return new Reply(reply.statusCode(), reply.headers().map(), reply.body());
        } catch (TimeoutException e) {
            throw ErrorKind.INVALID_VALUE.error(call + " " + deadline.overrun(), e);
        } catch (ExecutionException e) {
            if (ExceptionUtil.getRootCause(e) instanceof Error) {
                throw new IllegalStateException("The server failed during a hook's call", e);
            }
            throw ErrorKind.INVALID_VALUE.error(
                    call + " " + (deadline.hasPassed() ? deadline.overrun() : "failed: " + reason(e, body)), e);
        } catch (InterruptedException e) {
            throw Deadline.interrupted(e);
        } finally {
            exchange.cancel(true);
        }
    }

    private static HttpRequest request(Call call, Deadline deadline) {
        Content body = call.body();
        HttpRequest.Builder request = HttpRequest.newBuilder(call.url())
                .timeout(deadline.remaining().plusMillis(100))
                .method(
                        call.method(),
                        body == null || body.size() == 0
                                ? BodyPublishers.noBody()
                                : BodyPublishers.fromPublisher(BodyPublishers.ofInputStream(body::open), body.size()));
        call.headers().forEach(header -> request.header(header.getKey(), header.getValue()));
        if (call.headers().stream().noneMatch(header -> header.getKey().equalsIgnoreCase("User-Agent"))) {
            request.header("User-Agent", "Sluice");
        }
        return request.build();
    }

    private static String reason(ExecutionException failure, LimitedBody body) {
        if (body.overflowed()) {
            return "the reply is over the limit of 4 MiB";
        }
        String reason = "the connection broke";
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnresolvedAddressException) {
                return "the host name is unknown";
            } else if (cause instanceof SSLException) {
                return "TLS could not be set up; check the host's certificate";
            } else if (cause instanceof ConnectException) {
                reason = "no connection could be made";
            }
        }
        return reason;
    }

    /** Made on first use: it costs threads, and loads the trust store. */
    private synchronized HttpClient client() {
        if (client == null) {
            client = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .followRedirects(HttpClient.Redirect.NEVER)
                    .build();
        }
        return client;
    }
}
