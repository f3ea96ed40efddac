package dev.sluice.log.write;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.WriteTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.commit.CommitCoordinator;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.log.read.DeltaLogs;
import dev.sluice.log.read.ProtocolFeatures;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import dev.sluice.model.MapEdit;
import dev.sluice.model.MetadataEdit;
import dev.sluice.model.Protocol;
import dev.sluice.model.TableState;
import dev.sluice.model.TableUpdate;
import dev.sluice.model.Uniform;
import dev.sluice.storage.ObjectStores;
import dev.sluice.tasks.DatabaseClock;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes a Delta table's comment. A managed table's is in its log, so that takes a commit, as COMMENT ON does. */
@Singleton
public record TableComments(
        Gate gate,
        CommitCoordinator coordinator,
        DeltaLogs logs,
        ObjectStores stores,
        CommitSettings settings,
        DatabaseClock clock) {

    /** Each commit to a UniForm table needs new Iceberg metadata, and an unknown feature may ask anything of a writer. */
    public static boolean canChange(TableState table) {
        Protocol protocol = table.metadata().protocol();
        return table.isManaged()
                ? !Uniform.isEnabled(table.metadata())
                        && protocol != null
                        && protocol.writerFeatures().stream().allMatch(ProtocolFeatures::isKnown)
                : table.isDelta();
    }

    /** A null removes the comment. */
    public void set(Caller caller, Target name, @Nullable String comment) {
        SwapRetry.untilSwapped(() -> {
            Permit<WriteTable> permit = gate.admit(caller, new WriteTable(name));
            TableState table = permit.table();
            if (!canChange(table)) {
                throw CatalogException.invalid("Only the engine that writes this table can change its comment.");
            }
            if (Objects.equals(comment, table.metadata().comment())) {
                return Optional.of(table);
            }
            MetadataEdit edit = new MetadataEdit(
                    null, null, new MetadataEdit.Comment(comment), MapEdit.none(), null, MapEdit.none());
            if (table.isManaged()) {
                return commit(caller, permit, edit, comment) ? Optional.of(table) : Optional.empty();
            }
            return Optional.of(coordinator.update(
                    caller,
                    TableId.active(table.id()),
                    new TableUpdate(table.id(), null, edit, null, null, null, null)));
        });
    }

    private boolean commit(Caller caller, Permit<WriteTable> permit, MetadataEdit edit, @Nullable String comment) {
        settings.requireStorage();
        TableState table = permit.table();
        ObjectNode metaData =
                logs.head(table).metaData().put("description", comment).removeNulls();
        ServerCommit commit = new ServerCommit(stores.open(table), table, clock.millis());
        ObjectNode info = commit.commitInfo(permit.scope().principal().name(), "SET TBLPROPERTIES");
        return commit.propose(
                coordinator, caller, edit, info, Stream.of(Json.object().set("metaData", metaData)));
    }
}
