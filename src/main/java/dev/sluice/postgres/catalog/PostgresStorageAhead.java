package dev.sluice.postgres.catalog;

import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.model.TableState;
import dev.sluice.postgres.sql.Database;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.UUID;

/** The default {@link StorageAhead}. A trigger on the marked row refuses the writes. */
@Singleton
@DefaultBean
record PostgresStorageAhead(Database database) implements StorageAhead {
    private static final String MARK = "update tables set storage_ahead = true where id = :id and %s < :version";

    /**
     * Marks nothing if the row has caught up since it was seen: the unknown version has been ratified, or a recovery has
     * moved the watermark past the commit that differed from storage.
     */
    @Override
    public boolean mark(TableState seen, long version) {
        String position = version > seen.log().latest().version() ? "latest_version" : "published_version";
        return database.sql(MARK.formatted(position))
                .bind("id", seen.id())
                .bind("version", version)
                .changesRows();
    }

    @Override
    public boolean isMarked(UUID tableId) {
        return database.sql("select from tables where id = :id and storage_ahead")
                .bind("id", tableId)
                .hasRows();
    }
}
