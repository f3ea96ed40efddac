package dev.sluice.operations;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/**
 * Switches {@link Traces} on if a collector is set. Quarkus's OpenTelemetry extension is not used, because it is chosen when
 * the server is built, and would load for everyone.
 */
@Singleton
public final class Tracing {
    private final @Nullable Traces traces;

    Tracing(OperationsSettings settings) {
        String endpoint = settings.tracing().endpoint().orElse(null);
        if (endpoint != null && !endpoint.matches("https?://[^\\s/]+\\S*")) {
            throw new ConfigurationException(
                    "SLUICE_TRACING_ENDPOINT must be the URL of an OTLP/HTTP collector, such as http://collector:4318.");
        }
        traces = endpoint == null ? null : new Traces(endpoint);
    }

    void install(@Observes Router router) {
        if (traces != null) {
            router.route(Operation.API).order(RouteOrder.TRACING).handler(traces::trace);
        }
    }

    void flush(@Observes ShutdownEvent event) {
        if (traces != null) {
            traces.close();
        }
    }

    /** The current thread has begun to use the database. */
    public void enterDatabase() {
        if (traces != null) {
            traces.enterDatabase();
        }
    }

    public void leaveDatabase() {
        if (traces != null) {
            traces.leaveDatabase();
        }
    }
}
