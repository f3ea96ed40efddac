package dev.sluice.catalog.upgrade;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Target;
import dev.sluice.access.UpkeepAction.FinishUpgrade;
import dev.sluice.access.UpkeepAction.ReadUpgrade;
import dev.sluice.model.CatalogException;
import jakarta.inject.Singleton;

/**
 * Keeps a feature switched off while a server that would misread its records may still be running. Servers do not know of
 * each other, so an administrator declares when the last old one has stopped.
 */
@Singleton
public record Upgrades(Gate gate, UpgradeStore store) {
    public static final int RELEASE_0_1 = 1;
    public static final int RELEASE_0_2 = 2;

    /** This server's level. Raise it in each release that stores something that the one before would misread. */
    public static final int LEVEL = RELEASE_0_2;

    public boolean isFinished(Caller caller) {
        gate.admit(caller, new ReadUpgrade(new Target.Metastore()));
        return store.finishedLevel() >= LEVEL;
    }

    public void finish(Caller caller) {
        store.finish(gate.admit(caller, new FinishUpgrade(new Target.Metastore())), LEVEL);
    }

    public boolean haveReached(int level) {
        return store.finishedLevel() >= level;
    }

    /** Fails unless every server has reached the level. The feature's name begins the message. */
    public void require(int level, String feature) {
        if (!haveReached(level)) {
            throw CatalogException.invalid(
                    feature + " is switched off until the upgrade of Sluice is finished, because an"
                            + " older server would misread what it stores. Once no older server runs, an administrator calls"
                            + " POST /api/sluice/v1/upgrade/finish.");
        }
    }
}
