package dev.sluice.telemetry;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import java.util.Map;
import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/** A span for each API request, within the caller's trace, and under it one for each use of a database connection. */
public final class Traces {
    private static final String REQUEST_SPAN = Traces.class.getName();
    private static final ThreadLocal<@Nullable Span> DATABASE_SPAN = new ThreadLocal<>();

    private final OpenTelemetrySdk sdk;
    private final Tracer tracer;

    /** The standard {@code OTEL_*} variables override these defaults. */
    Traces(String endpoint) {
        sdk = AutoConfiguredOpenTelemetrySdk.builder()
                .addPropertiesSupplier(() -> Map.of(
                        "otel.service.name", "sluice",
                        "otel.exporter.otlp.endpoint", endpoint,
                        "otel.exporter.otlp.protocol", "http/protobuf",
                        "otel.metrics.exporter", "none",
                        "otel.logs.exporter", "none"))
                .setServiceClassLoader(Thread.currentThread().getContextClassLoader())
                .disableShutdownHook()
                .build()
                .getOpenTelemetrySdk();
        tracer = sdk.getTracer("dev.sluice");
    }

    /** Starts the span of the current request, within the trace that its headers name. */
    public Span startRequest(MultiMap headers) {
        Context caller = sdk.getPropagators().getTextMapPropagator().extract(Context.root(), headers, new Headers());
        Span span = tracer.spanBuilder("HTTP")
                .setParent(caller)
                .setSpanKind(SpanKind.SERVER)
                .startSpan();
        Vertx.currentContext().putLocal(REQUEST_SPAN, span);
        MDC.put("traceId", span.getSpanContext().getTraceId());
        return span;
    }

    /** Background work has no request, and is not traced. */
    void enterDatabase() {
        io.vertx.core.Context context = Vertx.currentContext();
        if (context != null && context.getLocal(REQUEST_SPAN) instanceof Span request && DATABASE_SPAN.get() == null) {
            DATABASE_SPAN.set(tracer.spanBuilder("postgresql")
                    .setParent(Context.root().with(request))
                    .setSpanKind(SpanKind.CLIENT)
                    .setAttribute("db.system.name", "postgresql")
                    .startSpan());
        }
    }

    void leaveDatabase() {
        Span span = DATABASE_SPAN.get();
        if (span != null) {
            DATABASE_SPAN.remove();
            span.end();
        }
    }

    void close() {
        sdk.close();
    }

    private static final class Headers implements TextMapGetter<MultiMap> {
        @Override
        public Iterable<String> keys(MultiMap headers) {
            return headers.names();
        }

        @Override
        public @Nullable String get(@Nullable MultiMap headers, String name) {
            return headers == null ? null : headers.get(name);
        }
    }
}
