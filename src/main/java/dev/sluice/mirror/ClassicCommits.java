package dev.sluice.mirror;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.WriteTable;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.commit.CommitCoordinator;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.catalog.table.Tables;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.DeltaLogs;
import dev.sluice.log.read.LoggedMetadata;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.LogState;
import dev.sluice.model.MetadataEdit;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.StatedMetadata;
import dev.sluice.model.TableState;
import dev.sluice.model.TableUpdate;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Commits for classic clients, which leave the schema and the protocol out of their requests: the commit file has them. */
@Singleton
public record ClassicCommits(
        CommitCoordinator coordinator,
        Tables tables,
        DeltaBackend backend,
        DeltaLogs logs,
        MirrorSettings settings,
        CommitSettings commits,
        Limits limits) {
    public LogState log(Caller caller, UUID tableId, Location tableUri) {
        return requireManagedAt(tables.load(caller, TableId.active(tableId)).table(), tableUri)
                .log();
    }

    public void commit(Caller caller, ClassicCommit request) {
        coordinator.update(caller, TableId.active(request.tableId()), permit -> plan(permit, request));
    }

    private TableUpdate plan(Permit<WriteTable> permit, ClassicCommit request) {
        StagedCommit commit = request.commit();
        if (coordinator.wasRatifiedBeforeRelease(permit, commit)) {
            return request.asUpdate(commit, MetadataEdit.NONE);
        }
        TableState table = requireManagedAt(permit.table(), request.tableUri());
        long next = table.log().latest().version() + 1;
        if (commit == null || commit.version() > next) {
            return request.asUpdate(commit, MetadataEdit.NONE);
        }
        if (commit.version() < next) {
            return request.asUpdate(earlierAttempt(permit, commit).orElse(commit), MetadataEdit.NONE);
        }
        StatedMetadata announced = request.announced().apply(table.metadata());
        // A server that verifies commits takes the metadata from the file as it checks it.
        StatedMetadata stated = settings.enabled() && !commits.verify() ? logged(table, commit, announced) : announced;
        return request.asUpdate(commit, stated.editOf(table.metadata(), key -> true));
    }

    private StatedMetadata logged(TableState table, StagedCommit commit, StatedMetadata announced) {
        try {
            return LoggedMetadata.ofCommit(logs.commits(table).staged(commit), announced, limits);
        } catch (CatalogException e) {
            // To the client, a 404 would mean that the table is gone.
            throw e.kind() == ErrorKind.NOT_FOUND
                    ? ErrorKind.INVALID_VALUE.error(
                            "The staged commit file " + Text.quote(commit.fileName())
                                    + " does not exist. Write it to _delta_log/_staged_commits first.",
                            e)
                    : e;
        }
    }

    /**
     * After a 5xx, classic Spark stages the same transaction again under a new name. If the first attempt was ratified,
     * a conflict would make Spark commit the data twice. So the retry is treated as a resend of the first.
     */
    private Optional<StagedCommit> earlierAttempt(Permit<WriteTable> permit, StagedCommit commit) {
        if (!settings.enabled()) {
            return Optional.empty();
        }
        TableState table = permit.table();
        CommitFiles files = logs.commits(table);
        return table.log()
                .unpublishedAt(commit.version())
                .or(() -> backend.commitAt(permit, commit.version()))
                .filter(ratified -> !ratified.fileName().equals(commit.fileName()))
                .filter(ratified -> transactionOf(files, commit)
                        .filter(id -> id.equals(ratifiedTransaction(files, commit.version())))
                        .isPresent());
    }

    /** Empty if the client's file is missing or broken: then it is not a retry, and gets the usual conflict. */
    private static Optional<String> transactionOf(CommitFiles files, StagedCommit commit) {
        JsonNode info = Actions.commitInfoIfReadable(() -> files.staged(commit));
        return Optional.ofNullable(info.path("txnId").textValue());
    }

    private static @Nullable String ratifiedTransaction(CommitFiles files, long version) {
        try {
            return files.version(version).commitInfo().path("txnId").textValue();
        } catch (CatalogException e) {
            throw e.kind().isRefusal()
                    ? ErrorKind.COMMIT_STATE_UNKNOWN.error(
                            "The file of version " + version
                                    + " cannot be read, so the catalog cannot tell whose it is.",
                            e)
                    : e;
        }
    }

    private static TableState requireManagedAt(TableState table, Location tableUri) {
        if (!table.isManaged()) {
            throw CatalogException.invalid("The table " + Text.quote(table.name())
                    + " is not managed, so the catalog holds none of its commits.");
        }
        if (!table.location().equals(tableUri)) {
            throw CatalogException.invalid("table_uri is " + Text.quote(tableUri) + ", but the table lies at "
                    + Text.quote(table.location()) + ".");
        }
        return table;
    }
}
