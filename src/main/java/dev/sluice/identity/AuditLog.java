package dev.sluice.identity;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.Action;
import dev.sluice.access.Audit;
import dev.sluice.access.Scope;
import dev.sluice.catalog.events.ActionDetails;
import dev.sluice.model.Json;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.Objects;
import org.jboss.logging.Logger;
import org.jboss.logging.MDC;
import org.jspecify.annotations.Nullable;

/** Writes each decision as one line of JSON, on a logger of its own. */
@Singleton
@DefaultBean
final class AuditLog implements Audit {
    private static final Logger LOG = Logger.getLogger("dev.sluice.audit");

    // Anyone can have a request refused, so what a refusal adds to the log is bounded.
    private static final int MAX_OBJECT = 2048;
    private static final int MAX_REFUSED_LIST = 10;

    private final boolean reads;

    AuditLog(AuditSettings settings) {
        reads = settings.reads();
    }

    @Override
    public void decided(Action action, Scope scope, Outcome outcome, @Nullable String reason) {
        boolean wanted = reads || outcome == Outcome.DENIED || !(action instanceof Action.Read);
        if (!wanted || !LOG.isInfoEnabled()) {
            return;
        }
        ObjectNode line = line(
                scope.principal().name(),
                action.getClass().getSimpleName(),
                action.target().toString(),
                outcome);
        if (!scope.securables().isEmpty() && action.target().missingFrom(scope).isEmpty()) {
            line.put("object-id", scope.leaf().id().toString());
        }
        ActionDetails.of(action, outcome == Outcome.ALLOWED ? Integer.MAX_VALUE : MAX_REFUSED_LIST)
                .forEach((name, value) -> line.withObjectProperty("details").putPOJO(name, value));
        write(line, reason);
    }

    @Override
    public void turnedAway(String action, String object, Outcome outcome, String reason) {
        write(line(null, action, object, outcome), reason);
    }

    private static ObjectNode line(@Nullable String caller, String action, String object, Outcome outcome) {
        return Json.object()
                .put("caller", caller)
                .put("action", action)
                .put("object", object.length() > MAX_OBJECT ? object.substring(0, MAX_OBJECT) + "..." : object)
                .put("outcome", outcome.name())
                .put("request-id", Objects.toString(MDC.get("requestId"), null));
    }

    private static void write(ObjectNode line, @Nullable String reason) {
        if (reason != null) {
            line.put("reason", reason);
        }
        LOG.info(Json.write(line));
    }
}
