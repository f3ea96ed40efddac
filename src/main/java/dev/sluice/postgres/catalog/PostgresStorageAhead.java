package dev.sluice.postgres.catalog;

import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.model.TableState;
import dev.sluice.postgres.sql.Sql;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.UUID;

/** The default {@link StorageAhead}. A trigger on the marked row refuses the writes. */
@Singleton
@DefaultBean
final class PostgresStorageAhead implements StorageAhead {
    private static final String MARK = "update tables set storage_ahead = true where id = ? and %s < ?";

    private final Sql sql;

    PostgresStorageAhead(Sql sql) {
        this.sql = sql;
    }

    /** A ratified commit that lost its place can be published only by a recovery, and an unknown version only once ratified. */
    @Override
    public boolean mark(TableState seen, long version) {
        String position = version > seen.log().latest().version() ? "latest_version" : "published_version";
        return sql.update(MARK.formatted(position), seen.id(), version) > 0;
    }

    @Override
    public boolean isMarked(UUID tableId) {
        return sql.finds("select from tables where id = ? and storage_ahead", tableId);
    }
}
