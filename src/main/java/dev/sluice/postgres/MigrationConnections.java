package dev.sluice.postgres;

import io.quarkus.flyway.FlywayConfigurationCustomizer;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.config.Config;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.postgresql.ds.PGSimpleDataSource;

/** Keeps migrations out of the pool, whose timeouts suit requests and would cut the building of an index short. */
@Singleton
final class MigrationConnections implements FlywayConfigurationCustomizer {
    private static final int PATIENCE_SECONDS = 3_600;

    private final Config config;

    MigrationConnections(Config config) {
        this.config = config;
    }

    @Override
    public void customize(FluentConfiguration flyway) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(config.getValue("quarkus.datasource.jdbc.url", String.class));
        config.getOptionalValue("quarkus.datasource.username", String.class).ifPresent(source::setUser);
        config.getOptionalValue("quarkus.datasource.password", String.class).ifPresent(source::setPassword);
        source.setSocketTimeout(PATIENCE_SECONDS);
        // A replica that finds another one migrating tries the lock once a second.
        flyway.dataSource(source).lockRetryCount(PATIENCE_SECONDS);
    }
}
