package dev.sluice.log.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.ActionsInForce;
import dev.sluice.log.read.DeltaLogs;
import dev.sluice.log.read.LogHead;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Domains;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.JsonValue;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableState;
import dev.sluice.storage.SpillingSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The version that a commit builds on. The catalog's copy is already in memory, but can differ from the log, since a
 * request may change metadata without a commit. The log is read only when that could matter.
 */
final class PreviousVersion {
    record State(TableMetadata metadata, @Nullable Long highWaterMark) {
        boolean bindsWritersAs(State other) {
            return binding().equals(other.binding());
        }

        private List<Object> binding() {
            Map<String, String> properties = new HashMap<>(metadata.properties());
            properties.keySet().removeIf(key -> !key.startsWith("delta."));
            return Arrays.asList(
                    metadata.columns().asLogged().fields(),
                    metadata.partitionColumns(),
                    metadata.protocol(),
                    properties);
        }
    }

    private final TableState table;
    private final DeltaLogs logs;
    private boolean logWasRead;
    private Optional<LogHead> head = Optional.empty();

    PreviousVersion(TableState table, DeltaLogs logs) {
        this.table = table;
        this.logs = logs;
    }

    State inCatalog() {
        return new State(table.metadata(), table.log().highWaterMark());
    }

    /** Nothing if the log is damaged. */
    Optional<State> inLog() {
        return head().map(LogHead::stated)
                .map(stated -> new State(
                        stated.editOf(TableMetadata.EMPTY, key -> true).applyTo(TableMetadata.EMPTY),
                        Domains.highWaterMark(stated.domains().set())));
    }

    /** Writers read the previous timestamp from the file, so a later one in the catalog must not block them. */
    void requireEarlierThan(long timestamp) {
        long recorded = table.log().latest().timestamp();
        if (timestamp <= recorded && timestamp <= loggedTimestamp(recorded)) {
            throw CatalogException.invalid("The commit's timestamp " + timestamp + " must be after " + recorded
                    + ", that of version " + table.log().latest().version() + ".");
        }
    }

    /** A wanted data file of this version for which the commit has no action of the given kinds. */
    Optional<String> fileKeptBy(CommitFile commit, Set<String> kinds, Predicate<JsonNode> wanted) {
        SpillingSet replaced = new SpillingSet();
        commit.forEachFileAction(action -> {
            if (kinds.stream().anyMatch(action::is)) {
                replaced.add(action.file());
            }
        });
        return unlessDamaged(() -> ActionsInForce.findFile(
                        logs.commits(table),
                        add -> wanted.test(add)
                                && !replaced.contains(pathOf(add))
                                && !replaced.contains(absolute(pathOf(add)))))
                .flatMap(found -> found.map(PreviousVersion::pathOf));
    }

    boolean mayHaveUserDefinedType() {
        return head().map(logged -> CommitFile.declaresUserDefinedType(logged.metaData()))
                .orElse(true);
    }

    private Optional<LogHead> head() {
        if (!logWasRead) {
            logWasRead = true;
            head = unlessDamaged(() -> logs.head(table));
        }
        return head;
    }

    private static String pathOf(JsonNode add) {
        return FileAction.decodedPath(new JsonValue("add.path", add.path("path")));
    }

    private String absolute(String file) {
        return table.location().bucket() + "/" + table.location().key() + "/" + file;
    }

    private long loggedTimestamp(long otherwise) {
        long version = table.log().latest().version();
        JsonNode info = Actions.commitInfoIfReadable(() -> logs.commits(table).version(version));
        return info.path("inCommitTimestamp").asLong(otherwise);
    }

    /** A log that cannot be read must not block the commit that could repair it. An unreachable store does. */
    private static <T> Optional<T> unlessDamaged(Supplier<T> read) {
        return CatalogException.unless(kind -> kind != ErrorKind.UNAVAILABLE, read);
    }
}
