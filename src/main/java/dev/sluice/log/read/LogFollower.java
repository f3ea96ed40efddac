package dev.sluice.log.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.LogPoint;
import dev.sluice.model.LogState;
import dev.sluice.model.Protocol;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.StatedMetadata;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a log once, from its last checkpoint on, and can then keep up with its writers. It keeps no file action. */
public final class LogFollower {
    private final ObjectStore store;
    private final Consumer<JsonNode> addedFiles;
    private final HeaderActions header;
    private long version;
    private Location latestFile;
    private @Nullable JsonNode inCommitTimestamp;
    private List<ObjectNode> restated = List.of();

    private LogFollower(ObjectStore store, long version, HeaderActions header, Consumer<JsonNode> addedFiles) {
        this.store = store;
        this.addedFiles = addedFiles;
        this.header = header;
        this.version = version;
        this.latestFile = TableLayout.publishedCommit(store.root(), Math.max(version, 0));
    }

    /** Reads up to the latest published version. */
    public static LogFollower open(ObjectStore store) {
        LogFollower log = from(store, Checkpoint.latest(store));
        log.readPublished();
        return log;
    }

    /** Also shows the visitor each {@code add} that it passes, now and later. */
    public static LogFollower open(ObjectStore store, Consumer<JsonNode> addedFiles) {
        Checkpoint start = Checkpoint.latest(store);
        LogFollower log = new LogFollower(store, start.version(), new HeaderActions(), addedFiles);
        start.forEachHeaderActionAndAdd(log::take);
        log.readPublished();
        return log;
    }

    /** Reads up to a published version, and so uses no later checkpoint. */
    public static LogFollower at(ObjectStore store, long version) {
        return from(store, Checkpoint.atOrBefore(store, version)).readPublishedThrough(version);
    }

    /** Goes on from the header that a published version had. */
    static LogFollower resume(ObjectStore store, long version, HeaderActions header) {
        return new LogFollower(store, version, header, add -> {});
    }

    /** The {@code schemaString} of a version. Fails with a refusal if the log no longer reaches back to it. */
    public static String schemaAt(CommitFiles files, long version) {
        LogState state = files.log();
        LogFollower log =
                at(files.store(), state.unpublishedAt(version).isPresent() ? state.publishedVersion() : version);
        log.readThrough(state, version);
        return JsonValue.root(log.metaData()).get("schemaString").text();
    }

    private static LogFollower from(ObjectStore store, Checkpoint start) {
        LogFollower log = resume(store, start.version(), new HeaderActions());
        start.forEachHeaderAction(log::take);
        return log;
    }

    HeaderActions header() {
        return header;
    }

    public long version() {
        return version;
    }

    /** Reads whatever has been published since the last call. */
    public void readPublished() {
        while (store.stat(nextPublished()).isPresent()) {
            read(nextPublished());
        }
    }

    public LogFollower readPublishedThrough(long last) {
        while (version < last) {
            read(nextPublished());
        }
        return this;
    }

    /** Reads up to the last version that the catalog has ratified. */
    public void readRatified(LogState log) {
        readThrough(log, log.latest().version());
    }

    private void readThrough(LogState log, long last) {
        while (version < last) {
            log.unpublishedAt(version + 1).ifPresentOrElse(this::readStaged, () -> read(nextPublished()));
        }
    }

    /** The commit must be that of the next version. */
    public void readStaged(StagedCommit commit) {
        read(TableLayout.stagedCommit(store.root(), commit));
    }

    /** Takes the file for the next version. */
    public void read(Location commit) {
        inCommitTimestamp = null;
        try (Actions actions = new Actions(store, commit)) {
            actions.forEachRemaining(this::take);
        }
        restated.forEach(this::take);
        latestFile = commit;
        version++;
    }

    /** Takes these actions for the next version, in place of its file. */
    public void readInstead(List<ObjectNode> actions) {
        inCommitTimestamp = null;
        actions.forEach(this::take);
        latestFile = nextPublished();
        version++;
    }

    /** Puts these actions in force, for a commit that is to state them. They outlast any file that is read later. */
    public void restate(List<ObjectNode> actions) {
        restated = actions;
        restated.forEach(this::take);
    }

    /** The body of the action in force, or a missing node. */
    public JsonNode metaData() {
        return header.get("metaData");
    }

    public boolean isCatalogManaged() {
        Protocol protocol = LoggedMetadata.protocol(JsonValue.root(header.get("protocol")));
        return !Collections.disjoint(protocol.writerFeatures(), List.of("catalogManaged", "catalogOwned-preview"));
    }

    public LogHead head(Limits limits) {
        if (!(metaData() instanceof ObjectNode metaData)
                || header.get("protocol").isMissingNode()) {
            throw CatalogException.invalid(
                    "The Delta log at " + Text.quote(store.root()) + " lacks a protocol or a metaData action.");
        }
        StatedMetadata stated = header.stated(limits);
        long timestamp = LogHead.hasInCommitTimestamps(stated)
                ? loggedTimestamp()
                : latestEntry().modifiedAt();
        return new LogHead(new LogPoint(version, timestamp), metaData.deepCopy(), stated);
    }

    /** A writer that does not know the feature may have left the timestamp out. */
    private long loggedTimestamp() {
        JsonNode logged = inCommitTimestamp;
        if (logged == null) {
            logged = new PublishedFiles(store).commitInfo(version).path("inCommitTimestamp");
        }
        return logged.isIntegralNumber() ? logged.longValue() : latestEntry().modifiedAt();
    }

    private ObjectStore.Entry latestEntry() {
        return store.stat(latestFile)
                .orElseThrow(() -> CatalogException.invalid(
                        "The file " + Text.quote(latestFile) + " of the log's latest version is missing."));
    }

    private Location nextPublished() {
        return TableLayout.publishedCommit(store.root(), version + 1);
    }

    private void take(ObjectNode action) {
        if (action.hasNonNull("add")) {
            addedFiles.accept(action.get("add"));
        } else if (action.hasNonNull("commitInfo")) {
            inCommitTimestamp = action.get("commitInfo").path("inCommitTimestamp");
        } else {
            header.take(action);
        }
    }
}
