package dev.sluice.adoption;

import dev.sluice.adoption.LateWrite.Place;
import dev.sluice.log.check.CommitFile;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.PublishedFiles;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStore;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The version that adopted a table. It is the one version that a stalled writer by path may still mean to write. */
record AdoptedVersion(long number) {
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,18}");

    static Optional<AdoptedVersion> of(TableState table) {
        return numberIn(table.metadata().properties().get(HandoverCommit.ADOPTED_AT))
                .filter(number -> table.isManaged())
                .map(AdoptedVersion::new);
    }

    static Optional<Long> numberIn(@Nullable String property) {
        return Optional.ofNullable(property).filter(NUMBER.asMatchPredicate()).map(Long::valueOf);
    }

    /** On disk, {@link #deleteSparkDrafts} stops such a writer. Nothing does in an object store. */
    static boolean canBeOverwritten(Location table) {
        return !table.isLocal();
    }

    /**
     * What the log has at this version.
     *
     * @param writtenAt the time of the adoption's own commit, or of the write that has replaced it
     * @param lateWrite the write that has replaced it, unless a release has settled that
     * @param isOverwritten also true once writers by path have gone on, and have cleaned that write out of the log
     */
    record Look(Optional<Long> writtenAt, Optional<LateWrite> lateWrite, boolean isOverwritten) {}

    /** Unless the version is watched or the table adopted, the table may only have copied the property that names it. */
    Look look(TableState table, ObjectStore store, boolean isWatched) {
        boolean isIntact = isIntact(store);
        Optional<Long> writtenAt =
                store.stat(TableLayout.publishedCommit(store.root(), number)).map(ObjectStore.Entry::modifiedAt);
        if (isIntact) {
            return new Look(writtenAt, Optional.empty(), false);
        }
        boolean isInForce = of(table).equals(Optional.of(this));
        Optional<SavedWrite> write = writtenAt.map(present -> SavedWrite.inLog(store, number));
        boolean isSettled = write.filter(NextCommit::settles).isPresent();
        Optional<LateWrite> late = write.filter(found -> !isSettled)
                .flatMap(this::lateWrite)
                .filter(found ->
                        found.isStranded() ? isWatched || table.isAdopted() : isInForce || found.isFollowedByRelease());
        return new Look(
                writtenAt.filter(time -> isSettled || late.isPresent()),
                late,
                late.isPresent() || (isInForce && isOpenToPathWriters(store)));
    }

    private boolean isIntact(ObjectStore store) {
        return new PublishedFiles(store).operation(number).equals(CommitFile.ADOPT);
    }

    /**
     * On a file system, Spark writes a draft, checks that the version is free, and renames the draft. Once the version is taken,
     * every job that has passed that check has its draft in the folder, and fails without it.
     */
    void deleteSparkDrafts(ObjectStore store) {
        String prefix = "." + TableLayout.padded(number) + ".json.";
        try (Stream<ObjectStore.Entry> files = store.list(TableLayout.logFolder(store.root()), prefix)) {
            files.map(ObjectStore.Entry::location)
                    .takeWhile(file -> file.fileName().startsWith(prefix))
                    .forEach(store::delete);
        }
    }

    /**
     * A table that only copied the property from an adopted one was managed by then. The writer may have cleaned the log, up to
     * a checkpoint of its own version.
     */
    private Optional<LateWrite> lateWrite(SavedWrite write) {
        if (number == 0) {
            return Optional.empty();
        }
        ObjectStore store = write.store();
        LogTail tail = LogTail.after(store, number);
        boolean hasGap = tail.gap().equals(OptionalLong.of(number + 1));
        Optional<LogFollower> sound =
                hasGap ? Optional.empty() : logAt(store, number - 1).or(() -> logAt(store, number));
        return sound.isEmpty()
                ? Optional.of(new LateWrite(write, number, tail, Place.STRANDED))
                : sound.filter(log -> !log.isCatalogManaged())
                        .map(log -> new LateWrite(write, log.version(), tail, Place.IN_LOG));
    }

    private static Optional<LogFollower> logAt(ObjectStore store, long version) {
        return Actions.unlessUnreadable(() -> Optional.of(LogFollower.at(store, version)), Optional.empty());
    }

    private static boolean isOpenToPathWriters(ObjectStore store) {
        return Actions.unlessUnreadable(() -> !LogFollower.open(store).isCatalogManaged(), false);
    }
}
