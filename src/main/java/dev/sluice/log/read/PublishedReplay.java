package dev.sluice.log.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Limits;
import dev.sluice.model.LogPoint;
import dev.sluice.model.PublishedState;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;

/** Works out a table's metadata from its published log alone. */
public final class PublishedReplay {
    private final ObjectStore store;
    private final PublishedFiles files;
    private final HeaderActions header = new HeaderActions();
    private long changedAt;

    private PublishedReplay(ObjectStore store) {
        this.store = store;
        this.files = new PublishedFiles(store);
    }

    /** The state at a published version. Reads every surviving commit after {@code known}, to date the last change. */
    public static PublishedState at(ObjectStore store, long version, long known, Limits limits) {
        PublishedReplay replay = new PublishedReplay(store);
        Checkpoint start = Checkpoint.atOrBefore(store, version);
        start.forEachHeaderAction(replay.header::take);
        boolean hasHistory = known >= 0 && known < start.version() && replay.files.has(known + 1);
        replay.changedAt = hasHistory ? known : start.version();
        for (long next = replay.changedAt + 1; next <= version; next++) {
            replay.readCommit(next);
        }
        return new PublishedState(
                replay.point(version),
                new LogPoint(
                        replay.changedAt,
                        replay.files
                                .commitInfo(replay.changedAt)
                                .path("inCommitTimestamp")
                                .asLong()),
                replay.header.stated(limits));
    }

    private void readCommit(long version) {
        try (Actions actions = Actions.published(store, version)) {
            while (actions.hasNext()) {
                if (header.take(actions.next())) {
                    changedAt = version;
                }
            }
        }
    }

    private LogPoint point(long version) {
        JsonNode timestamp = files.commitInfo(version).path("inCommitTimestamp");
        if (!timestamp.isIntegralNumber()) {
            throw CatalogException.invalid("The file " + Text.quote(TableLayout.publishedCommit(store.root(), version))
                    + " has no in-commit timestamp, so no catalog ratified it and no writer can follow it.");
        }
        return new LogPoint(version, timestamp.longValue());
    }
}
