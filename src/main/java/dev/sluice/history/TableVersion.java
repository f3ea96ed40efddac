package dev.sluice.history;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table.
 *
 * @param principal absent unless this catalog authenticated the writer, whatever the commit file claims
 * @param growth the bytes added less the bytes removed, if the log says
 * @param schemaChanges absent if the log no longer has the schema that came before
 */
public record TableVersion(
        long version,
        long time,
        @Nullable String principal,
        @Nullable String operation,
        @Nullable String engine,
        Map<String, Long> metrics,
        long filesAdded,
        long filesRemoved,
        @Nullable Long growth,
        @Nullable List<SchemaChange> schemaChanges) {}
