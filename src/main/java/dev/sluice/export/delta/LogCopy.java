package dev.sluice.export.delta;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.export.Cursor;
import dev.sluice.export.Progress;
import dev.sluice.export.source.Source;
import dev.sluice.log.read.SnapshotActions;
import dev.sluice.model.Json;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Exports a table's versions one by one. What it writes depends on the table's log alone, so any step can be repeated. */
final class LogCopy {
    private static final int CHECKPOINT_INTERVAL = 50;

    private final Source source;
    private final PlainLog log;
    private final Progress progress;
    private final Instant keepSince;
    private final FileActions files;
    private final UUID exportId;

    LogCopy(Source source, PlainLog log, Progress progress, Instant keepSince) {
        this.source = source;
        this.log = log;
        this.progress = progress;
        this.keepSince = keepSince;
        this.files = new FileActions(source, log.store(), progress.export().plan());
        this.exportId = progress.export().id();
    }

    void exportNext() {
        Cursor cursor = progress.cursor();
        String memo = cursor.memo();
        if (memo == null) {
            start(cursor.next());
        } else {
            follow(cursor.next(), LogHeader.fromMemo(memo));
        }
    }

    /** The checkpoint comes first: a reader that found the commit alone might mistake it for the whole table. */
    private void start(long version) {
        if (progress.export().plan().pinnedVersion() != null) {
            source.requireReadable(version);
        }
        SnapshotActions snapshot = source.snapshot(version);
        LogHeader header = LogHeader.of(snapshot);
        source.forEachAction(version, header::observe);
        long actions = version == 0
                ? 0
                : writeCheckpoint(version, header, snapshot, add -> {
                    progress.countFile();
                    return files.rewrite(add, true);
                });
        writeCommit(version, headerActions(header).toList());
        if (version > 0) {
            log.pointToCheckpoint(version, actions);
        }
        reach(version, version, header);
    }

    private void follow(long version, LogHeader header) {
        log.requireCommit(version - 1);
        List<ObjectNode> before = headerActions(header).toList();
        source.forEachAction(version, header::observe);
        writeCommit(
                version,
                headerActions(header).filter(action -> !before.contains(action)).toList());
        long first = progress.cursor().firstVersion();
        if (version % CHECKPOINT_INTERVAL == 0) {
            log.pointToCheckpoint(version, writeCheckpoint(version, header, log.snapshot(version), add -> add));
            first = log.prune(keepSince).orElse(first);
        }
        reach(first, version, header);
    }

    /** The header follows the first action, which in every managed table's commit is its {@code commitInfo}. */
    private void writeCommit(long version, List<ObjectNode> header) {
        log.writeCommit(version, out -> {
            Queue<ObjectNode> unwritten = new ArrayDeque<>(header);
            source.forEachAction(version, action -> {
                if (action.hasNonNull("commitInfo")) {
                    out.accept(action);
                }
                while (!unwritten.isEmpty()) {
                    out.accept(unwritten.remove());
                }
                for (String kind : List.of("add", "remove", "cdc")) {
                    if (action.get(kind) instanceof ObjectNode file) {
                        out.accept(Json.object().set(kind, files.rewrite(file, kind.equals("add"))));
                    }
                }
            });
        });
    }

    /** The header comes last, once the files have shown whether any has a deletion vector. Tombstones serve only VACUUM, so there are none. */
    private long writeCheckpoint(
            long version, LogHeader header, SnapshotActions snapshot, UnaryOperator<ObjectNode> rewrite) {
        try (Stream<ObjectNode> live = snapshot.files()) {
            Stream<ObjectNode> adds = live.map(add -> {
                ObjectNode action = Json.object().set("add", rewrite.apply(add).put("dataChange", false));
                header.observe(action);
                return action;
            });
            return log.writeCheckpoint(
                    version, Stream.concat(adds, Stream.of(header).flatMap(this::headerActions)));
        }
    }

    private Stream<ObjectNode> headerActions(LogHeader header) {
        return Stream.of(header.protocolAction(), header.metadataAction(exportId));
    }

    private void reach(long first, long version, LogHeader header) {
        progress.move(progress.cursor().reached(first, version, header.readerFeatures(), header.memo()));
    }
}
