package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.check.CommitFile;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.DataFile;
import dev.sluice.log.read.DataPaths;
import dev.sluice.log.read.DeletionVectors;
import dev.sluice.model.Json;
import dev.sluice.storage.ObjectStore;
import java.net.URI;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a commit touches, as far as that decides whether it can follow one that its writer did not see. */
final class Footprint {
    /** Delta tells files apart by their deletion vectors too. */
    record LogicalFile(URI path, ObjectNode vector) {
        static LogicalFile of(JsonNode fileAction) {
            ObjectNode vector = Json.object();
            if (fileAction.get("deletionVector") instanceof ObjectNode descriptor) {
                vector = descriptor
                        .retain("storageType", "pathOrInlineDv", "offset")
                        .removeNulls();
            }
            return new LogicalFile(DataFile.uriOf(fileAction.path("path").asText()), vector);
        }

        boolean isMissingFrom(ObjectStore store) {
            return Actions.unlessUnreadable(
                    () -> Stream.concat(
                                    Stream.of(DataPaths.resolve(store.root(), path.toString())),
                                    vector.isEmpty()
                                            ? Stream.empty()
                                            : DeletionVectors.fileOf(store.root(), vector).stream())
                            .anyMatch(file -> store.stat(file).isEmpty()),
                    true);
        }
    }

    final Set<LogicalFile> added = new HashSet<>();
    final Set<LogicalFile> removed = new HashSet<>();
    private final Set<String> domains = new HashSet<>();

    /** The last batch of each application that numbers them. */
    private final Map<String, Long> batches = new HashMap<>();

    private boolean statesMetadata;
    private boolean isHandover;
    private boolean readsRows;
    private boolean addsRows;

    Footprint(Actions commit) {
        try (commit) {
            commit.forEachRemaining(this::take);
        }
    }

    /** Why the later commit cannot simply follow this one, as the end of a sentence about the two. */
    Optional<String> conflictWith(Footprint later) {
        if (!Collections.disjoint(removed, later.removed) || !Collections.disjoint(removed, later.added)) {
            return Optional.of("they replace the same files, so rows could be there twice");
        }
        if (batches.entrySet().stream().anyMatch(later::repeats)) {
            return Optional.of("they write the same batch of a stream, so rows could be there twice");
        }
        // A handover only restates what it found.
        if (statesMetadata || (later.statesMetadata && !later.isHandover)) {
            return Optional.of("one of them changes the metadata, which may not fit the other's files");
        }
        if (!Collections.disjoint(domains, later.domains)) {
            return Optional.of("they change the same domain metadata, so row ids could be used twice");
        }
        return readsRows && addsRows && later.readsRows && later.addsRows
                ? Optional.of("both read the table to write it, so rows could be there twice")
                : Optional.empty();
    }

    private boolean repeats(Map.Entry<String, Long> batch) {
        Long own = batches.get(batch.getKey());
        return own != null && own <= batch.getValue();
    }

    private void take(JsonNode action) {
        statesMetadata |= action.hasNonNull("metaData") || action.hasNonNull("protocol");
        if (action.hasNonNull("add")) {
            added.add(LogicalFile.of(action.get("add")));
            addsRows |= action.at("/add/dataChange").asBoolean();
        } else if (action.hasNonNull("remove")) {
            removed.add(LogicalFile.of(action.get("remove")));
        } else if (action.hasNonNull("txn")) {
            batches.put(
                    action.at("/txn/appId").asText(), action.at("/txn/version").asLong());
        } else if (action.hasNonNull("domainMetadata")) {
            domains.add(action.at("/domainMetadata/domain").asText());
        } else if (action.hasNonNull("commitInfo")) {
            isHandover = Set.of(CommitFile.ADOPT, CommitFile.RELEASE)
                    .contains(action.at("/commitInfo/operation").asText());
            // deltalake leaves it out of a MERGE.
            readsRows = !action.at("/commitInfo/isBlindAppend").asBoolean(false);
        }
    }
}
