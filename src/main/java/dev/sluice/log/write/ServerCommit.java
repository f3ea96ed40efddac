package dev.sluice.log.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.Caller;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.commit.CommitCoordinator;
import dev.sluice.log.read.TableProperties;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.model.MetadataEdit;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.TableUpdate;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A commit that the server makes as any writer does: it stages a file, and the coordinator checks and ratifies it. */
public record ServerCommit(ObjectStore store, TableState table, long now) {

    /** The {@code commitInfo} of the table's next version, for the caller to complete. */
    public ObjectNode commitInfo(String user, String operation) {
        ObjectNode info = Json.object()
                .put("inCommitTimestamp", timestamp())
                .put("timestamp", timestamp())
                .put("userName", user)
                .put("operation", operation)
                .put("readVersion", table.log().latest().version())
                .put("isolationLevel", "SnapshotIsolation")
                .put("isBlindAppend", false)
                .put("engineInfo", "Sluice")
                .put("txnId", UUID.randomUUID().toString());
        info.putObject("operationParameters");
        ObjectNode tags = info.putObject("tags");
        if (TableProperties.of(table.metadata()).isOn("delta.enableRowTracking")) {
            tags.put("delta.rowTracking.preserved", "true");
        }
        return info;
    }

    /** False if a writer took the version first. After a failure that is not a refusal, the commit may have been stored. */
    public boolean propose(
            CommitCoordinator coordinator,
            Caller caller,
            MetadataEdit edit,
            ObjectNode commitInfo,
            Stream<ObjectNode> actions) {
        StagedCommit commit = stage(Stream.concat(Stream.of(Json.object().set("commitInfo", commitInfo)), actions));
        try {
            coordinator.update(
                    caller,
                    TableId.active(table.id()),
                    new TableUpdate(table.id(), null, edit, commit, null, null, null));
            return true;
        } catch (CatalogException e) {
            if (e.kind().isRefusal()) {
                store.delete(TableLayout.stagedCommit(store.root(), commit));
            }
            if (e.kind() == ErrorKind.VERSION_CONFLICT) {
                return false;
            }
            throw e;
        }
    }

    private StagedCommit stage(Stream<JsonNode> actions) {
        Content content =
                Content.of(actions.map(action -> Json.write(action) + "\n").collect(Collectors.joining()));
        long version = table.log().latest().version() + 1;
        String name = TableLayout.padded(version) + "." + UUID.randomUUID() + ".json";
        Location file = TableLayout.stagingFolder(store.root()).child(name);
        store.putIfAbsent(file, content);
        long modifiedAt = store.stat(file).orElseThrow().modifiedAt();
        return new StagedCommit(version, timestamp(), name, content.size(), modifiedAt);
    }

    private long timestamp() {
        return Math.max(now, table.log().latest().timestamp() + 1);
    }
}
