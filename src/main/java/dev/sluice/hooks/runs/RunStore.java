package dev.sluice.hooks.runs;

import dev.sluice.access.HookAction;
import dev.sluice.access.Permit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The port that keeps the records of runs. */
public interface RunStore {
    /** A null field matches every run. Schemas and tables are matched case-insensitively. */
    record Filter(
            @Nullable String action,
            @Nullable String eventType,
            @Nullable String schema,
            @Nullable String table,
            @Nullable Long version,
            @Nullable RunStatus status) {}

    /** {@code next} is the {@code before} of the next page, or null on the last. */
    record Page(List<Run> runs, @Nullable Long next) {}

    /** Adds or replaces them all in one statement. */
    void save(List<Run> runs);

    Optional<Run> find(UUID catalogId, UUID runId);

    /** Summaries, newest first. */
    Page list(Permit<HookAction.ReadHooks> permit, Filter filter, long before, int limit);

    /** Deletes some of the runs that were last saved before a time, by the database's clock. False if there are no more. */
    boolean prune(long savedBefore);

    /** Marks as failed the pre runs that were last saved before a time and never ended. */
    void abandon(long savedBefore);
}
