package dev.sluice.hooks;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.hooks.file.Hook;
import dev.sluice.hooks.library.TableShape;
import dev.sluice.model.Json;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** An event as hooks are told it. The field names are lakeFS's, where it has them. */
final class EventView {
    private EventView() {}

    /** The global {@code action} of a script. Schemas can be large, so they are fetched only if the script reads them. */
    static Map<String, Object> forLua(Occasion occasion, Hook hook) {
        Map<String, Object> view = new LinkedHashMap<>();
        common(occasion, hook).forEachEntry(view::put);
        shapes(occasion.event()).forEach((name, shape) -> view.put(name, (Supplier<JsonNode>) shape::view));
        return view;
    }

    /** What a DAG is told: no schemas, since Airflow keeps it with every run. */
    static ObjectNode brief(Occasion occasion, Hook hook) {
        ObjectNode view =
                common(occasion, hook).put("committer", occasion.event().username());
        view.set("commit_message", view.at("/commit/message"));
        return view.set("commit_metadata", view.at("/commit/metadata"));
    }

    /** The body of a webhook. */
    static ObjectNode whole(Occasion occasion, Hook hook) {
        ObjectNode view = brief(occasion, hook);
        shapes(occasion.event()).forEach((name, shape) -> view.set(name, shape.view()));
        return view;
    }

    private static Map<String, TableShape> shapes(HookEvent event) {
        Map<String, TableShape> shapes = new LinkedHashMap<>();
        Optional.ofNullable(event.shapeBefore()).ifPresent(shape -> shapes.put("before", shape));
        Optional.ofNullable(event.after()).ifPresent(shape -> shapes.put("after", shape));
        return shapes;
    }

    private static ObjectNode common(Occasion occasion, Hook hook) {
        HookEvent event = occasion.event();
        return Json.object()
                .put("event_type", occasion.eventType())
                .put("event_time", Instant.ofEpochMilli(event.time()).toString())
                .put("action_name", occasion.definition().name())
                .put("hook_id", hook.id())
                .put("run_id", occasion.runId().toString())
                .put("idempotency_key", occasion.idempotencyKey(hook))
                .put("catalog", event.catalog())
                .put("schema", event.schema())
                .put("table", event.table())
                .put("table_id", event.tableId().toString())
                .put("version", event.version())
                .put("repository_id", event.catalog())
                .put("branch_id", event.schema())
                .put("commit_id", event.reference(event.version()))
                .put("source_ref", event.reference(event.version()))
                .set("commit", commit(event, occasion.commitInfo()));
    }

    private static ObjectNode commit(HookEvent event, JsonNode info) {
        String operation = info.path("operation").asText("");
        String note = info.path("userMetadata").asText("");
        Optional<JsonNode> fields = objectIn(note);
        ObjectNode commit = Json.object()
                .put("message", fields.isPresent() || note.isEmpty() ? operation : note)
                .put("operation", operation)
                .put(
                        "creation_date",
                        Instant.ofEpochMilli(info.path("inCommitTimestamp").asLong(event.time()))
                                .toString());
        ObjectNode metadata = commit.putObject("metadata");
        fields.ifPresent(object -> object.forEachEntry((key, value) -> {
            if (!value.isNull()) {
                metadata.put(key, value.isTextual() ? value.textValue() : value.toString());
            }
        }));
        ArrayNode parents = commit.putArray("parents");
        if (event.version() > 0) {
            parents.add(event.reference(event.version() - 1));
        }
        return commit.set("info", info);
    }

    private static Optional<JsonNode> objectIn(String text) {
        try {
            return text.stripLeading().startsWith("{") ? Optional.of(Json.MAPPER.readTree(text)) : Optional.empty();
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }
}
