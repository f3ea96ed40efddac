package dev.sluice.telemetry;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.config.ConfigMapping;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Switches {@link Traces} on if a collector is set. Quarkus's OpenTelemetry extension is not used, because it loads even
 * when tracing is off, and so slows every start by more than 5%.
 */
@Singleton
public final class Tracing {
    private final @Nullable Traces traces;

    @ConfigMapping(prefix = "sluice.tracing")
    interface Settings {
        /** An OTLP/HTTP collector. Without one, no tracing code is even loaded. */
        Optional<String> endpoint();
    }

    Tracing(Settings settings) {
        String endpoint = settings.endpoint().orElse(null);
        if (endpoint != null && !endpoint.matches("https?://[^\\s/]+\\S*")) {
            throw new ConfigurationException(
                    "SLUICE_TRACING_ENDPOINT must be the URL of an OTLP/HTTP collector, such as http://collector:4318.");
        }
        traces = endpoint == null ? null : new Traces(endpoint);
    }

    public Optional<Traces> traces() {
        return Optional.ofNullable(traces);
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
