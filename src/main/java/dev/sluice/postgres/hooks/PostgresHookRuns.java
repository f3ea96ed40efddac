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
import dev.sluice.postgres.sql.Sql;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The default {@link RunStore}. */
@Singleton
@DefaultBean
final class PostgresHookRuns implements RunStore {
    private static final int PRUNED_AT_ONCE = 5000;
    /** The column started_at serves only to age a run, so it holds the database's time of the last save. */
    private static final String SAVE = """
            insert into hook_runs (id, catalog_id, action, event_type, schema_key, table_key, version, status, summary, detail, started_at)
            select *, now_millis() from unnest(?::uuid[], ?::uuid[], ?::text[], ?::text[], ?::text[], ?::text[], ?::bigint[], ?::text[], ?::text[], ?::text[])
            on conflict (id) do update
            set status = excluded.status, started_at = excluded.started_at, summary = excluded.summary, detail = excluded.detail
            """;

    private record Positioned(long position, Run run) {}

    private final Sql sql;

    PostgresHookRuns(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void save(List<Run> runs) {
        Stream<Function<Run, @Nullable Object>> columns = Stream.of(
                Run::id,
                run -> run.subject().catalogId(),
                run -> run.subject().action(),
                run -> run.subject().eventType(),
                run -> Text.fold(run.subject().schema()),
                run -> Text.fold(run.subject().table()),
                run -> run.subject().version(),
                Run::status,
                run -> Json.write(run.summary()),
                run -> run.equals(run.summary()) ? null : Json.write(run));
        sql.update(
                SAVE,
                columns.map(column -> runs.stream()
                                .map(run -> Objects.toString(column.apply(run), null))
                                .toArray(String[]::new))
                        .toArray());
    }

    @Override
    public Optional<Run> find(UUID catalogId, UUID runId) {
        return sql.first(
                "select status, coalesce(detail, summary) as run from hook_runs where id = ? and catalog_id = ?",
                PostgresHookRuns::run,
                runId,
                catalogId);
    }

    @Override
    public Page list(Permit<HookAction.ReadHooks> permit, Filter filter, long before, int limit) {
        Map<String, @Nullable Object> conditions = new LinkedHashMap<>();
        conditions.put(
                "catalog_id = ?", permit.scope().get(Securable.Kind.CATALOG).id());
        conditions.put("position < ?", before);
        conditions.put("action = ?", storable(filter.action()));
        conditions.put("event_type = ?", storable(filter.eventType()));
        conditions.put("schema_key = ?", filter.schema() == null ? null : Name.lookupKey(filter.schema()));
        conditions.put("table_key = ?", filter.table() == null ? null : Name.lookupKey(filter.table()));
        conditions.put("version = ?", filter.version());
        conditions.put(
                "status = ?", filter.status() == null ? null : filter.status().name());
        conditions.values().removeIf(Objects::isNull);
        List<Positioned> rows = sql.query(
                "select position, status, summary as run from hook_runs where "
                        + String.join(" and ", conditions.keySet()) + " order by position desc limit " + (limit + 1),
                row -> new Positioned(row.getLong("position"), run(row)),
                conditions.values().toArray());
        return new Page(
                rows.stream().limit(limit).map(Positioned::run).toList(),
                rows.size() > limit ? Long.valueOf(rows.get(limit - 1).position()) : null);
    }

    @Override
    public boolean prune(long savedBefore) {
        return PRUNED_AT_ONCE
                == sql.update(
                        "delete from hook_runs where id = any (array(select id from hook_runs where started_at < ? limit ? for update skip locked))",
                        savedBefore,
                        PRUNED_AT_ONCE);
    }

    @Override
    public void abandon(long savedBefore) {
        sql.update(
                "update hook_runs set status = 'FAILED' where status = 'RUNNING' and started_at < ? and event_type like 'pre-%'",
                savedBefore);
    }

    /** Text that PostgreSQL cannot hold matches nothing. */
    private static @Nullable String storable(@Nullable String text) {
        return text == null || Text.isStorable(text) ? text : "";
    }

    private static Run run(ResultSet row) throws SQLException {
        return Json.read(row.getString("run"), Run.class).withStatus(RunStatus.valueOf(row.getString("status")));
    }
}
