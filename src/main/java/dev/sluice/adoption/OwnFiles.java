package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.DataPaths;
import dev.sluice.log.read.DeletionVectors;
import dev.sluice.log.read.LogFollower;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;

/** Opens the log of a table that is to become managed. Credentials, maintenance and purges all take its folder for the whole table. */
final class OwnFiles {
    private OwnFiles() {}

    /** The follower fails at the first data file or deletion vector that lies outside the folder. */
    static LogFollower follow(ObjectStore store) {
        return Actions.requiringFiles(() -> LogFollower.open(store, add -> requireInside(store.root(), add)));
    }

    private static void requireInside(Location table, JsonNode add) {
        try {
            DataPaths.relative(table, add.path("path").asText());
            DeletionVectors.fileOf(table, add.path("deletionVector"));
        } catch (CatalogException e) {
            throw ErrorKind.INVALID_VALUE.error(
                    e.getMessage() + " A managed table must have all its files in its own folder, which a shallow clone"
                            + " does not. Copy the table instead.",
                    e);
        }
    }
}
