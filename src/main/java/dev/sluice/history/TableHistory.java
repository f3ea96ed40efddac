package dev.sluice.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target;
import dev.sluice.catalog.RequestBudget;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.FlatColumn;
import dev.sluice.model.Json;
import dev.sluice.model.LogPoint;
import dev.sluice.model.LogSchema;
import dev.sluice.model.LogState;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Reads the history of a Delta table, as far back as its log has commit files. It needs what a load needs. */
@Singleton
public record TableHistory(
        Gate gate, VersionAuthors authors, ObjectStores stores, CommitSettings settings, RequestBudget budget) {
    /** A page ends early once its schemas are this long, because it holds them all. */
    private static final long MAX_SCHEMA_CHARACTERS = 1 << 20;

    /** Some versions, newest first. */
    public record Page(List<TableVersion> versions, boolean hasMore) {}

    /** Up to {@code limit} versions below the given one. */
    public Page read(Caller caller, Target name, long before, int limit) {
        Permit<ReadTable> permit = gate.admit(caller, new ReadTable(name));
        TableState table = permit.table().requireDelta();
        settings.requireStorage();
        stores.missingSetting(table.location()).ifPresent(missing -> {
            throw CatalogException.invalid(missing);
        });
        CommitFiles files = new CommitFiles(stores.open(table), table.isManaged() ? table.log() : LogState.EMPTY);
        long newest = Math.min(Math.max(before, 0) - 1, latestVersion(table, files));

        NavigableMap<Long, LoggedVersion> logged = new TreeMap<>();
        long schemaCharacters = 0;
        long next = newest;
        while (exists(files, next) && logged.size() < limit && schemaCharacters < MAX_SCHEMA_CHARACTERS) {
            LoggedVersion version = LoggedVersion.read(files.version(next));
            schemaCharacters += Objects.requireNonNullElse(version.schema(), "").length();
            logged.put(next--, version);
        }
        budget.reserveForTable(schemaCharacters);
        return new Page(describe(files, logged, authors.between(permit, next + 1, newest)), exists(files, next));
    }

    private static long latestVersion(TableState table, CommitFiles files) {
        if (table.isManaged()) {
            return table.log().latest().version();
        }
        return new PublishedFiles(files.store())
                .latestFrom(0)
                .orElseThrow(() ->
                        CatalogException.invalid("There is no Delta log at " + Text.quote(table.location()) + "."));
    }

    private static boolean exists(CommitFiles files, long version) {
        return version >= 0
                && (files.log().unpublishedAt(version).isPresent() || new PublishedFiles(files.store()).has(version));
    }

    /** Goes from the oldest version up, so that only the first change of schema needs a look further back. */
    private static List<TableVersion> describe(
            CommitFiles files, NavigableMap<Long, LoggedVersion> logged, Map<LogPoint, String> authors) {
        Deque<TableVersion> versions = new ArrayDeque<>();
        List<FlatColumn> columns = null;
        for (Map.Entry<Long, LoggedVersion> entry : logged.entrySet()) {
            long number = entry.getKey();
            LoggedVersion version = entry.getValue();
            List<SchemaChange> changes = List.of();
            if (version.schema() != null) {
                Optional<List<FlatColumn>> before =
                        columns == null ? columnsAt(files, number - 1) : Optional.of(columns);
                List<FlatColumn> after = columnsOf(version.schema());
                changes = before.map(earlier -> SchemaChange.between(earlier, after))
                        .orElse(null);
                columns = after;
            }
            long time = timeOf(files, number, version);
            versions.addFirst(new TableVersion(
                    number,
                    time,
                    version.inCommitTimestamp() == null ? null : authors.get(new LogPoint(number, time)),
                    version.operation(),
                    version.engine(),
                    version.metrics(),
                    version.filesAdded(),
                    version.filesRemoved(),
                    version.growth(),
                    changes));
        }
        return List.copyOf(versions);
    }

    private static long timeOf(CommitFiles files, long number, LoggedVersion version) {
        return Optional.ofNullable(version.inCommitTimestamp())
                .or(() -> Optional.ofNullable(version.timestamp()))
                .or(() -> files.store()
                        .stat(TableLayout.publishedCommit(files.store().root(), number))
                        .map(ObjectStore.Entry::modifiedAt))
                .orElse(0L);
    }

    private static Optional<List<FlatColumn>> columnsAt(CommitFiles files, long version) {
        return version < 0
                ? Optional.of(List.of())
                : CatalogException.unless(ErrorKind::isRefusal, () -> columnsOf(LogFollower.schemaAt(files, version)));
    }

    private static List<FlatColumn> columnsOf(String schemaString) {
        JsonNode struct = LogSchema.typeFromLog(Json.parse("The log's schemaString", schemaString));
        return FlatColumn.of(struct.path("fields").valueStream()).toList();
    }
}
