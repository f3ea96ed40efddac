package dev.sluice.maintenance.cleanup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.log.read.DataFolder;
import dev.sluice.log.read.FileActions;
import dev.sluice.maintenance.run.FileCount;
import dev.sluice.maintenance.table.ExportHolds.Hold;
import dev.sluice.maintenance.table.MaintainedTable;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.SpillingSet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Decides which of a table's files are garbage. What must stay comes from the commits within the retention, and never from a
 * checkpoint's tombstones, because Delta Kernel's checkpoints lose some.
 */
final class VacuumPlan {
    private static final String LOG_FOLDER = "_delta_log";

    private final MaintainedTable table;
    private final Location root;
    private final NeededFiles needed;

    /** Files that earlier commits name. They are no running writer's, however young they are. */
    private final Set<String> committed = new HashSet<>();

    /** Files that only the log shows to be Delta's. */
    private final ExpiredNames oddlyNamed;

    private final long unnamedBefore;
    private final List<String> heldByExports = new ArrayList<>();
    private final Set<String> heldByClones = new TreeSet<>();
    private final SpillingSet ofClones = new SpillingSet();
    private final long oldestVersion;
    private long latestVersion;

    /** @param lookBack the most commits before the retention to search for oddly named files */
    VacuumPlan(MaintainedTable table, Duration retention, Horizon horizon, List<Hold> holds, long lookBack) {
        if (!horizon.isCovered()) {
            throw CatalogException.invalid("The table's log starts at version " + horizon.firstVersion()
                    + ", which is within the retention of " + retention
                    + ", so it does not tell when older files were removed. Wait, or force a shorter retention.");
        }
        this.table = table;
        this.root = table.store().root();
        this.needed = new NeededFiles(table.store());
        this.oddlyNamed = new ExpiredNames(
                table,
                Math.max(horizon.firstVersion(), horizon.version() - lookBack),
                horizon.version(),
                file -> !DataFolder.looksLikeData(root, file));
        this.unnamedBefore = table.now()
                - Collections.max(List.of(retention, Deleter.MIN_AGE_OF_UNNAMED))
                        .toMillis();
        this.latestVersion = table.version();
        this.oldestVersion = Math.max(0, horizon.version());

        table.log().forEachFile(file -> needed.keep(file.add()));
        needed.keepCommits(table.commits(), horizon.version(), latestVersion);
        keepForExports(holds, horizon.version());
        if (retention.compareTo(Deleter.MIN_AGE_OF_UNNAMED) < 0) {
            findCommitted(horizon);
        }
    }

    /** The oldest version that is sure to stay readable. */
    long oldestVersion() {
        return oldestVersion;
    }

    List<String> heldByExports() {
        return heldByExports;
    }

    List<String> heldByClones() {
        return List.copyOf(heldByClones);
    }

    /** Call this before the survey. */
    void keepForClone(String name, Location file) {
        if (!needed.contains(file)) {
            heldByClones.add(name);
            ofClones.add(file.key());
        }
    }

    long unnamedBefore() {
        return unnamedBefore;
    }

    /** A commit since the plan was made may have brought an old file back, as RESTORE does. */
    void catchUp(TableState current) {
        long latest = current.log().latest().version();
        needed.keepCommits(new CommitFiles(table.store(), current.log()), latestVersion, latest);
        latestVersion = latest;
    }

    boolean isGarbage(ObjectStore.Entry file) {
        Location location = file.location();
        return !isReserved(location)
                && !needed.contains(location)
                && !ofClones.contains(location.key())
                && (committed.contains(location.key())
                        || (file.modifiedAt() < unnamedBefore
                                && (DataFolder.looksLikeData(root, location)
                                        || oddlyNamed.keys().contains(location.key()))));
    }

    /**
     * Lists the table, and counts the garbage. Fails if the listing lacks a live file: it may be there under another
     * spelling or behind a link, where it would pass for garbage.
     */
    FileCount survey() {
        SpillingSet listed = new SpillingSet();
        FileCount garbage = FileCount.NONE;
        try (Stream<ObjectStore.Entry> files = table.store().walk(root)) {
            for (ObjectStore.Entry file : (Iterable<ObjectStore.Entry>) files::iterator) {
                requireNoOtherTable(file.location());
                if (needed.contains(file.location())) {
                    listed.add(file.location().key());
                } else if (isGarbage(file)) {
                    garbage = garbage.plusFile(file.size());
                }
            }
        }
        table.log()
                .forEachFile(live -> FileActions.filesOf(root, live.add()).forEach(file -> {
                    if (!listed.contains(file.key())) {
                        throw CatalogException.invalid("The table needs the file " + Text.quote(file)
                                + ", which is missing or lies behind a link. Nothing is deleted from a damaged table.");
                    }
                }));
        return garbage;
    }

    private void keepForExports(List<Hold> holds, long horizon) {
        long keptAfter = horizon;
        for (Hold hold : holds) {
            if (hold.version() < horizon) {
                heldByExports.add(hold.name());
            }
            try {
                if (hold.pinned() && hold.version() <= horizon) {
                    table.logAt(hold.version()).forEachFile(file -> needed.keep(file.add()));
                    needed.keepCommits(table.commits(), hold.version() - 1, hold.version());
                } else if (!hold.pinned() && hold.version() < keptAfter) {
                    needed.keepCommits(table.commits(), hold.version(), keptAfter);
                    keptAfter = hold.version();
                }
            } catch (CatalogException e) {
                throw e.kind()
                        .error(
                                "The server cannot tell which files the export " + Text.quote(hold.name())
                                        + " needs at version " + hold.version() + ". " + e.getMessage(),
                                e);
            }
        }
    }

    /** Only a file of the last day needs this evidence, and only a commit of the last day can name one. */
    private void findCommitted(Horizon horizon) {
        Consumer<JsonNode> note = action -> FileActions.filesOf(root, action)
                .filter(file -> !needed.contains(file))
                .forEach(file -> committed.add(file.key()));
        long dayAgo = Horizon.of(table, Deleter.MIN_AGE_OF_UNNAMED).version();
        for (long version = dayAgo + 1; version <= horizon.version(); version++) {
            FileActions.of(table.commits().version(version), note);
        }
        if (dayAgo < horizon.firstVersion()) {
            table.log().forEach(action -> {
                if (action.hasNonNull("remove")) {
                    note.accept(action.get("remove"));
                }
            });
        }
    }

    /** No commit makes these garbage. {@code metadata} is UniForm's, and Hadoop's checksums go with their files. */
    private boolean isReserved(Location file) {
        List<String> names = DataFolder.namesBelow(root, file);
        return names.get(0).equals("metadata")
                || names.contains(LOG_FOLDER)
                || (file.fileName().startsWith(".") && file.fileName().endsWith(".crc"));
    }

    private void requireNoOtherTable(Location file) {
        List<String> names = DataFolder.namesBelow(root, file);
        int log = names.indexOf(LOG_FOLDER);
        if (log > 0 && mayDeleteIn(names.subList(0, log))) {
            throw CatalogException.invalid("The table's folder holds another Delta table, "
                    + Text.quote(String.join("/", names.subList(0, log))) + ", whose files would pass for garbage.");
        }
    }

    /** In a hidden folder, only what a commit names can be garbage. */
    private boolean mayDeleteIn(List<String> folder) {
        String prefix = root.key() + "/" + String.join("/", folder) + "/";
        return folder.stream().noneMatch(DataFolder::isHiddenName)
                || Stream.concat(committed.stream(), oddlyNamed.keys().stream())
                        .anyMatch(key -> key.startsWith(prefix));
    }
}
