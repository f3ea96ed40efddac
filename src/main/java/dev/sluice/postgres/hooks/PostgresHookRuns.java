package dev.sluice.postgres.hooks;

import dev.sluice.access.HookAction;
import dev.sluice.access.Permit;
import dev.sluice.access.Securable;
import dev.sluice.hooks.runs.Run;
import dev.sluice.hooks.runs.RunStatus;
import dev.sluice.hooks.runs.RunStore;
import dev.sluice.model.Json;
import dev.sluice.model.Name;
import dev.sluice.model.Text;
import dev.sluice.postgres.sql.Database;
import dev.sluice.rest.Page;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The default {@link RunStore}. */
@Singleton
@DefaultBean
record PostgresHookRuns(Database database) implements RunStore {
    private static final int PRUNED_AT_ONCE = 5000;
    /** Despite its name, started_at holds the database's time of the last save. It is used only to find old runs. */
    private static final String SAVE = """
            insert into hook_runs (
                id, catalog_id, action, event_type, schema_key, table_key, version, status, summary, detail, started_at)
            select *, now_millis() from unnest(
                :ids::uuid[], :catalogIds::uuid[], :actions::text[], :eventTypes::text[], :schemaKeys::text[],
                :tableKeys::text[], :versions::bigint[], :statuses::text[], :summaries::text[], :details::text[])
            on conflict (id) do update
            set status = excluded.status, started_at = excluded.started_at, summary = excluded.summary, detail = excluded.detail
            """;

    private static final String PRUNE = """
            delete from hook_runs
            where id = any (array(select id from hook_runs where started_at < :savedBefore limit :limit for update skip locked))
            """;

    private record Positioned(long position, Run run) {}

    @Override
    public void save(List<Run> runs) {
        database.sql(SAVE)
                .bind("ids", column(runs, Run::id))
                .bind("catalogIds", column(runs, run -> run.subject().catalogId()))
                .bind("actions", column(runs, run -> run.subject().action()))
                .bind("eventTypes", column(runs, run -> run.subject().eventType()))
                .bind("schemaKeys", column(runs, run -> Text.fold(run.subject().schema())))
                .bind("tableKeys", column(runs, run -> Text.fold(run.subject().table())))
                .bind("versions", column(runs, run -> run.subject().version()))
                .bind("statuses", column(runs, Run::status))
                .bind("summaries", column(runs, run -> Json.write(run.summary())))
                .bind("details", column(runs, run -> run.equals(run.summary()) ? null : Json.write(run)))
                .execute();
    }

    @Override
    public Optional<Run> find(UUID catalogId, UUID runId) {
        return database.sql(
                        "select status, coalesce(detail, summary) as run from hook_runs where id = :runId and catalog_id = :catalogId")
                .bind("runId", runId)
                .bind("catalogId", catalogId)
                .first(PostgresHookRuns::run);
    }

    @Override
    public Page list(Permit<HookAction.ReadHooks> permit, Filter filter, long before, int limit) {
        Map<String, @Nullable Object> wanted = new LinkedHashMap<>();
        wanted.put("catalog_id", permit.scope().get(Securable.Kind.CATALOG).id());
        wanted.put("action", storable(filter.action()));
        wanted.put("event_type", storable(filter.eventType()));
        wanted.put("schema_key", filter.schema() == null ? null : Name.lookupKey(filter.schema()));
        wanted.put("table_key", filter.table() == null ? null : Name.lookupKey(filter.table()));
        wanted.put("version", filter.version());
        wanted.put("status", filter.status());
        // Only the conditions in use are written, so that the plan can use their indexes.
        wanted.values().removeIf(Objects::isNull);
        String conditions =
                wanted.keySet().stream().map(column -> column + " = :" + column).collect(Collectors.joining(" and "));
        List<Positioned> rows = database.sql("select position, status, summary as run from hook_runs where "
                        + conditions + " and position < :before order by position desc limit :limit")
                .bindAll(wanted)
                .bind("before", before)
                .bind("limit", limit + 1)
                .list(row -> new Positioned(row.getLong("position"), run(row)));
        return new Page(
                rows.stream().limit(limit).map(Positioned::run).toList(),
                rows.size() > limit ? Long.valueOf(rows.get(limit - 1).position()) : null);
    }

    @Override
    public boolean prune(long savedBefore) {
        return database.sql(PRUNE)
                        .bind("savedBefore", savedBefore)
                        .bind("limit", PRUNED_AT_ONCE)
                        .execute()
                == PRUNED_AT_ONCE;
    }

    @Override
    public void abandon(long savedBefore) {
        database.sql("""
                update hook_runs set status = 'FAILED'
                where status = 'RUNNING' and started_at < :savedBefore and event_type like 'pre-%'
                """).bind("savedBefore", savedBefore).execute();
    }

    private static String[] column(List<Run> runs, Function<Run, @Nullable Object> value) {
        return runs.stream()
                .map(run -> Objects.toString(value.apply(run), null))
                .toArray(String[]::new);
    }

    /** Text that PostgreSQL cannot hold matches nothing. */
    private static @Nullable String storable(@Nullable String text) {
        return text == null || Text.isStorable(text) ? text : "";
    }

    private static Run run(ResultSet row) throws SQLException {
        return Json.read(row.getString("run"), Run.class).withStatus(RunStatus.valueOf(row.getString("status")));
    }
}
