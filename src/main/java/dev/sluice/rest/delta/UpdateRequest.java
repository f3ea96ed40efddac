package dev.sluice.rest.delta;

import dev.sluice.model.Columns;
import dev.sluice.model.Domains;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Limits;
import dev.sluice.model.LogPoint;
import dev.sluice.model.MapEdit;
import dev.sluice.model.MetadataEdit;
import dev.sluice.model.TableUpdate;
import dev.sluice.model.Text;
import dev.sluice.rest.CommitFields;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads an update's requirements and actions into a {@link TableUpdate}. */
final class UpdateRequest {
    private static final List<String> REQUIREMENTS = List.of("assert-table-uuid", "assert-etag");
    private static final List<String> ACTIONS = List.of(
            "add-commit",
            "set-latest-backfilled-version",
            "set-columns",
            "set-partition-columns",
            "set-table-comment",
            "set-properties",
            "remove-properties",
            "set-protocol",
            "set-domain-metadata",
            "remove-domain-metadata",
            "update-metadata-snapshot-version");

    private final Map<String, JsonValue> entries = new HashMap<>();

    private UpdateRequest() {}

    static TableUpdate parse(JsonValue body, Limits limits) {
        UpdateRequest request = new UpdateRequest();
        request.index(body.get("requirements"), "type", REQUIREMENTS);
        request.index(body.get("updates"), "action", ACTIONS);
        if (body.get("updates").node().isEmpty()) {
            throw body.get("updates").invalid("must hold at least one action");
        }
        UUID tableId =
                request.read("assert-table-uuid", entry -> entry.get("uuid").uuid());
        if (tableId == null) {
            throw body.get("requirements").invalid("must hold an assert-table-uuid");
        }
        return new TableUpdate(
                tableId,
                request.read("assert-etag", entry -> entry.get("etag").text()),
                request.edit(limits),
                request.read("add-commit", entry -> CommitFields.parse(entry.get("commit"))),
                request.find("add-commit")
                        .flatMap(entry -> entry.get("uniform").optional(DeltaRequests::uniform))
                        .orElse(null),
                request.read(
                        "set-latest-backfilled-version",
                        entry -> entry.get("latest-published-version").atLeast(0)),
                request.read(
                        "update-metadata-snapshot-version",
                        entry -> new LogPoint(
                                entry.get("last-commit-version").atLeast(0),
                                entry.get("last-commit-timestamp-ms").atLeast(0))));
    }

    private MetadataEdit edit(Limits limits) {
        return new MetadataEdit(
                read("set-columns", entry -> Columns.parse(entry.get("columns"), limits)),
                read(
                        "set-partition-columns",
                        entry -> entry.get("partition-columns").texts()),
                read(
                        "set-table-comment",
                        entry -> new MetadataEdit.Comment(entry.get("comment").orNull(JsonValue::text))),
                new MapEdit<>(
                        find("set-properties")
                                .map(entry -> entry.get("updates").textMap())
                                .orElse(Map.of()),
                        keys("remove-properties", "removals")),
                read("set-protocol", entry -> DeltaRequests.protocol(entry.get("protocol"))),
                new MapEdit<>(
                        find("set-domain-metadata")
                                .map(entry -> Domains.parse(entry.get("updates")))
                                .orElse(Map.of()),
                        keys("remove-domain-metadata", "domains")));
    }

    private void index(JsonValue list, String discriminator, List<String> known) {
        for (JsonValue entry : list.list(element -> element)) {
            JsonValue kind = entry.get(discriminator);
            if (!known.contains(kind.text())) {
                throw ErrorKind.MALFORMED_REQUEST.error(
                        kind.path() + " must be one of " + known + ", but is " + Text.quote(kind.text()) + ".");
            }
            if (entries.put(kind.text(), entry) != null) {
                throw kind.invalid("repeats " + kind.text() + "; a request takes at most one of each");
            }
        }
    }

    private Set<String> keys(String action, String field) {
        return find(action).map(entry -> Set.copyOf(entry.get(field).texts())).orElse(Set.of());
    }

    private Optional<JsonValue> find(String kind) {
        return Optional.ofNullable(entries.get(kind));
    }

    private <T> @Nullable T read(String kind, Function<JsonValue, T> reader) {
        return find(kind).map(reader).orElse(null);
    }
}
