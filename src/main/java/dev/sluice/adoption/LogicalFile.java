package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.DataFile;
import dev.sluice.log.read.DataPaths;
import dev.sluice.log.read.DeletionVectors;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A data file with its deletion vector, as the body of an {@code add} or a {@code remove} names it. */
record LogicalFile(JsonNode action) {
    /** Nothing for any other action. */
    static Optional<LogicalFile> in(JsonNode action) {
        return Optional.of(action.path(action.hasNonNull("add") ? "add" : "remove"))
                .filter(JsonNode::isObject)
                .map(LogicalFile::new);
    }

    String key() {
        return DeletionVectors.logicalFile(DataFile.decoded(path()), action.path("deletionVector"));
    }

    /** The data file and that of any deletion vector. Empty if either lies outside the table. */
    Optional<List<Location>> partsIn(Location table) {
        return CatalogException.unless(
                ErrorKind::isRefusal,
                () -> Stream.concat(
                                Stream.of(DataPaths.resolve(table, path())),
                                DeletionVectors.fileOf(table, action.path("deletionVector")).stream())
                        .toList());
    }

    String path() {
        return action.path("path").asText();
    }
}
