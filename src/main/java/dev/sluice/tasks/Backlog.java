package dev.sluice.tasks;

import java.util.Map;

/** The port that tells how much background work all the replicas together have yet to do. */
public interface Backlog {
    /** The tasks of one kind. {@code lagSeconds} is how far behind the oldest live one is. */
    record Tasks(long pending, long dead, double lagSeconds) {
        static final Tasks NONE = new Tasks(0, 0, 0);
    }

    /** Commits that wait to be published: in all tables, and in the table with the most. */
    record Unpublished(long commits, long mostInOneTable) {}

    Map<String, Tasks> tasksByKind();

    Unpublished unpublished();

    /** The active tables that refuse writes until they are recovered. */
    long tablesWithStorageAhead();
}
