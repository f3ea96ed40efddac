package dev.sluice.postgres.catalog;

import dev.sluice.access.Permit;
import dev.sluice.catalog.namespace.MetastoreIdentity;
import dev.sluice.postgres.sql.Database;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.UUID;

@Singleton
@DefaultBean
record PostgresMetastoreIdentity(Database database) implements MetastoreIdentity {
    @Override
    public UUID id(Permit<?> permit) {
        return database.sql("select id from metastore_identity").one(UUID.class);
    }
}
