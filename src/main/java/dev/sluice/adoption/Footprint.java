package dev.sluice.adoption;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.check.CommitFile;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.LogReplay;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** What a commit touches, as far as that decides whether it can follow one that its writer did not see. */
final class Footprint {
    private final Set<List<Object>> subjects = new HashSet<>();
    private final Set<String> domains = new HashSet<>();

    /** The last batch of each application that numbers them. */
    private final Map<String, Long> batches = new HashMap<>();

    private final List<ObjectNode> header = new ArrayList<>();
    private String operation = "";
    private boolean repeatsMerge;
    private boolean readsRows;
    private boolean addsRows;
    private boolean addsFiles;
    private boolean removesFiles;

    /** Its files may be too many to keep, so they go to the visitors. */
    Footprint(Actions commit, Consumer<LogicalFile> added, Consumer<LogicalFile> removed) {
        this(commit, added, removed, removed);
    }

    /** @param dropped takes the files that an FSCK removes. They were missing, so it has replaced none of their rows */
    Footprint(
            Actions commit, Consumer<LogicalFile> added, Consumer<LogicalFile> removed, Consumer<LogicalFile> dropped) {
        try (commit) {
            commit.forEachRemaining(action -> take(action, added, operation.equals("FSCK") ? dropped : removed));
        }
    }

    static Footprint of(Actions commit) {
        return new Footprint(commit, file -> {}, file -> {});
    }

    /** Whether it has read the table to add rows, or repeats a write that has. */
    boolean isMerge() {
        return (readsRows && addsRows) || repeatsMerge;
    }

    /** The {@link LogReplay#subjectOf subjects} of its actions, files apart. */
    Set<List<Object>> subjects() {
        return subjects;
    }

    Optional<Long> lastBatch(String application) {
        return Optional.ofNullable(batches.get(application));
    }

    /** Its protocol and metadata actions. */
    List<ObjectNode> header() {
        return header;
    }

    /** The body of its {@code protocol} or its {@code metaData}. */
    Optional<JsonNode> stated(String kind) {
        return header.stream()
                .filter(action -> action.hasNonNull(kind))
                .findFirst()
                .map(action -> action.get(kind));
    }

    /** Whether its writer has added files for that {@code metaData}, or has changed what they must fit. A handover only restates it. */
    boolean supersedes(JsonNode before) {
        return addsFiles || (!isHandover() && changesWhatFilesMustFit(before));
    }

    /** False if it only restates files that were in the table, as when their statistics are computed anew. */
    boolean changesFiles() {
        return addsRows || removesFiles;
    }

    /**
     * Why, files apart, the later commit cannot simply follow this one, as the end of a sentence about the two.
     *
     * @param before the {@code metaData} that this commit was made for
     */
    Optional<String> conflictWith(Footprint later, JsonNode before) {
        if (batches.entrySet().stream().anyMatch(later::repeats)) {
            return Optional.of("they write the same batch of a stream, so rows could be there twice");
        }
        if (!header.isEmpty() || later.changesWhatFilesMustFit(before)) {
            return Optional.of("one of them changes the metadata, which may not fit the other's files");
        }
        if (!Collections.disjoint(domains, later.domains)) {
            return Optional.of("they change the same domain metadata, so row ids could be used twice");
        }
        return isMerge() && later.isMerge()
                ? Optional.of("both read the table to write it, so rows could be there twice")
                : Optional.empty();
    }

    /** A handover's protocol asks nothing of a file. */
    private boolean changesWhatFilesMustFit(JsonNode before) {
        return (stated("protocol").isPresent() && !isHandover())
                || stated("metaData")
                        .filter(own -> !MetaDataParts.haveSameLayout(own, before))
                        .isPresent();
    }

    private boolean isHandover() {
        return Set.of(CommitFile.ADOPT, CommitFile.RELEASE).contains(operation);
    }

    private boolean repeats(Map.Entry<String, Long> batch) {
        Long own = batches.get(batch.getKey());
        return own != null && own <= batch.getValue();
    }

    private void take(ObjectNode action, Consumer<LogicalFile> added, Consumer<LogicalFile> removed) {
        if (LogicalFile.in(action).isEmpty()) {
            subjects.add(LogReplay.subjectOf(action));
        }
        if (action.hasNonNull("protocol") || action.hasNonNull("metaData")) {
            header.add(action);
        } else if (action.hasNonNull("add")) {
            added.accept(new LogicalFile(action.get("add")));
            addsFiles = true;
            addsRows |= action.at("/add/dataChange").asBoolean();
        } else if (action.hasNonNull("remove")) {
            removed.accept(new LogicalFile(action.get("remove")));
            removesFiles = true;
        } else if (action.hasNonNull("txn")) {
            batches.put(
                    action.at("/txn/appId").asText(), action.at("/txn/version").asLong());
        } else if (action.hasNonNull("domainMetadata")) {
            domains.add(action.at("/domainMetadata/domain").asText());
        } else if (action.hasNonNull("commitInfo")) {
            operation = action.at("/commitInfo/operation").asText();
            repeatsMerge = NextCommit.repeatsMerge(action.get("commitInfo"));
            // deltalake never says whether it read the table, but its appends do not.
            boolean isAppend =
                    action.at("/commitInfo/operationParameters/mode").asText().equals("Append");
            readsRows = !action.at("/commitInfo/isBlindAppend").asBoolean(isAppend);
        }
    }
}
