package dev.sluice.postgres.hooks;

import dev.sluice.access.HookAction.ManageHooks;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.hooks.file.HookFile;
import dev.sluice.hooks.file.HookFileStore;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Stamp;
import dev.sluice.postgres.sql.Sql;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The default {@link HookFileStore}. Each method is one statement. */
@Singleton
@DefaultBean
final class PostgresHookFiles implements HookFileStore {
    /** Taken from the clock, so that a database restored from a backup never repeats a revision that a replica has cached. */
    private static final String REVISE = """
            with revised as (
                update namespaces
                set hooks_revision = greatest(hooks_revision + 1, (extract(epoch from clock_timestamp()) * 1000000)::bigint)
                where id = ? returning id, hooks_revision)
            """;

    private record Row(long revision, @Nullable HookFile file) {}

    private final Sql sql;

    PostgresHookFiles(Sql sql) {
        this.sql = sql;
    }

    @Override
    public Snapshot read(Scope scope) {
        List<Row> rows = sql.query(
                "select c.hooks_revision, f.* from namespaces c left join hook_files f on f.catalog_id = c.id where c.id = ? order by f.name",
                row -> new Row(row.getLong("hooks_revision"), row.getString("name") == null ? null : file(row)),
                catalogOf(scope));
        return new Snapshot(
                requireCatalog(rows).revision(),
                rows.stream().flatMap(row -> Stream.ofNullable(row.file())).toList());
    }

    @Override
    public HookFile put(Permit<ManageHooks> permit, HookFile.Kind kind, String name, String source, Stamp stamp) {
        return requireCatalog(sql.query(
                REVISE + """
                insert into hook_files (catalog_id, kind, name, source, author, updated_at, revision)
                select id, ?, ?, ?, ?, ?, hooks_revision from revised
                on conflict (catalog_id, kind, name) do update
                set source = excluded.source, author = excluded.author, updated_at = excluded.updated_at, revision = excluded.revision
                returning *
                """,
                PostgresHookFiles::file,
                catalogOf(permit.scope()),
                kind.name(),
                name,
                source,
                stamp.by(),
                stamp.at()));
    }

    @Override
    public void delete(Permit<ManageHooks> permit, HookFile.Kind kind, String name) {
        sql.update(
                REVISE + "delete from hook_files using revised where catalog_id = revised.id and kind = ? and name = ?",
                catalogOf(permit.scope()),
                kind.name(),
                name);
    }

    private static UUID catalogOf(Scope scope) {
        return scope.get(Securable.Kind.CATALOG).id();
    }

    private static <T> T requireCatalog(List<T> rows) {
        if (rows.isEmpty()) {
            throw ErrorKind.NO_SUCH_CATALOG.error("The catalog has just been deleted.");
        }
        return rows.get(0);
    }

    private static HookFile file(ResultSet row) throws SQLException {
        return new HookFile(
                HookFile.Kind.valueOf(row.getString("kind")),
                row.getString("name"),
                row.getString("source"),
                row.getString("author"),
                row.getLong("updated_at"),
                row.getLong("revision"));
    }
}
