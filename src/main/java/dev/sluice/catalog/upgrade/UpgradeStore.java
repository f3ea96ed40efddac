package dev.sluice.catalog.upgrade;

import dev.sluice.access.Permit;
import dev.sluice.access.UpkeepAction.FinishUpgrade;

/** The port that stores which release every server on this database is known to have reached. */
public interface UpgradeStore {
    /** The highest {@link Upgrades#LEVEL} that has been declared. */
    int finishedLevel();

    /** Raises the level, and never lowers it. */
    void finish(Permit<FinishUpgrade> permit, int level);
}
