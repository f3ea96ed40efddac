package dev.sluice.postgres.catalog;

import dev.sluice.access.Permit;
import dev.sluice.catalog.namespace.MetastoreIdentity;
import dev.sluice.postgres.sql.Sql;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.UUID;

@Singleton
@DefaultBean
final class PostgresMetastoreIdentity implements MetastoreIdentity {
    private final Sql sql;

    PostgresMetastoreIdentity(Sql sql) {
        this.sql = sql;
    }

    @Override
    public UUID id(Permit<?> permit) {
        return sql.query("select id from metastore_identity", row -> row.getObject("id", UUID.class))
                .get(0);
    }
}
