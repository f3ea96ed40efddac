package dev.sluice.adoption;

import dev.sluice.log.read.Actions;
import dev.sluice.log.read.LogFollower;
import dev.sluice.log.read.LogReplay;
import dev.sluice.model.LogState;
import dev.sluice.storage.SpillingSet;
import java.util.function.Predicate;

/**
 * Looks for a write that only a checkpoint still has, because a {@link LateWrite} has overwritten its commit. Readers see that
 * write, so a repair that deleted the checkpoint would drop its rows, and bring back the files that it replaced.
 */
final class CheckpointedWrite {
    private final LateWrite late;
    private final Predicate<String> isAddedByWrite;
    private final Predicate<String> isNamedByCommit;
    private final SpillingSet filesAtStart = new SpillingSet();

    /** Of the files at the start that no commit names, how many the latest checkpoint lacks. */
    private long vanished;

    private boolean hasUnexplainedFile;
    private boolean startHasWrite;
    private boolean checkpointHasWrite;

    /** Both take the key of a {@link LogicalFile}. The commits are the write and those after it. */
    CheckpointedWrite(LateWrite late, Predicate<String> isAddedByWrite, Predicate<String> isNamedByCommit) {
        this.late = late;
        this.isAddedByWrite = isAddedByWrite;
        this.isNamedByCommit = isNamedByCommit;
    }

    /** Reads the state that the repair would start from, and the latest one. Call it once. */
    boolean exists(LogState log, boolean writeAddsFiles) {
        return late.tail().hasCheckpoint() && Actions.unlessUnreadable(() -> compare(log, writeAddsFiles), false);
    }

    private boolean compare(LogState log, boolean writeAddsFiles) {
        new LogReplay(late.store(), log, late.lastSound())
                .forEachFile(file -> takeFromStart(new LogicalFile(file.add()).key()));
        LogFollower.open(late.store(), add -> takeFromLatest(new LogicalFile(add).key()));
        boolean startsWithAnother =
                late.beginsLog() && writeAddsFiles && !startHasWrite && !NextCommit.settlesAny(late.saved());
        return !checkpointHasWrite && (hasUnexplainedFile || vanished > 0 || startsWithAnother);
    }

    private void takeFromStart(String file) {
        filesAtStart.add(file);
        startHasWrite |= isAddedByWrite.test(file);
        if (!isNamedByCommit.test(file)) {
            vanished++;
        }
    }

    private void takeFromLatest(String file) {
        if (isNamedByCommit.test(file)) {
            checkpointHasWrite |= isAddedByWrite.test(file) && (late.beginsLog() || !filesAtStart.contains(file));
        } else if (filesAtStart.contains(file)) {
            vanished--;
        } else {
            hasUnexplainedFile = true;
        }
    }
}
