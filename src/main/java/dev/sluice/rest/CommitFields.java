package dev.sluice.rest;

import dev.sluice.model.JsonValue;
import dev.sluice.model.StagedCommit;

/** Reads a staged commit as Delta v1 spells it, in an update and in a load. */
public final class CommitFields {
    private CommitFields() {}

    public static StagedCommit parse(JsonValue commit) {
        long version = commit.get("version").atLeast(1);
        long timestamp = commit.get("timestamp").atLeast(1);
        long size = commit.get("file-size").atLeast(1);
        long modified = commit.get("file-modification-timestamp").atLeast(1);
        return commit.get("file-name")
                .parsed(fileName -> new StagedCommit(version, timestamp, fileName, size, modified));
    }
}
