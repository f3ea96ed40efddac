package dev.sluice.postgres.catalog;

import dev.sluice.access.Permit;
import dev.sluice.adoption.WatchedVersions;
import dev.sluice.postgres.sql.Database;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;

/** The default {@link WatchedVersions}. */
@Singleton
@DefaultBean
record PostgresWatchedVersions(Database database) implements WatchedVersions {
    @Override
    public List<Long> of(UUID tableId) {
        return database.sql("select subscriber from tasks where table_id = :id and kind = :kind")
                .bind("id", tableId)
                .bind("kind", TASK_KIND)
                .list(row -> Long.valueOf(row.getString("subscriber")));
    }

    @Override
    public void stopWatching(Permit<?> permit, long version) {
        database.sql("""
                delete from tasks where kind = :kind and subscriber = :version
                    and table_id = (select id from tables where id = :table.id and revision = :table.revision)
                """)
                .bind("table", permit.table())
                .bind("kind", TASK_KIND)
                .bind("version", Long.toString(version))
                .execute();
    }
}
