package dev.sluice.catalog;

import dev.sluice.model.Location;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.util.Optional;

@ConfigMapping(prefix = "sluice")
public interface CatalogSettings {
    Path dataDir();

    /** Where managed tables go unless their schema or catalog says otherwise. */
    Optional<String> storageRoot();

    /** Set by the launcher when it runs the embedded database. */
    @WithDefault("false")
    boolean embedded();

    LimitSettings limits();

    default Location defaultStorageRoot() {
        return storageRoot()
                .map(Location::parseRoot)
                .orElseGet(() -> Location.parse(
                        dataDir().toAbsolutePath().resolve("warehouse").toUri().toString()));
    }

    interface LimitSettings {
        @WithDefault("50000")
        int schemaFields();

        @WithDefault("100")
        int typeNesting();

        @WithDefault("10000")
        int properties();

        @WithDefault("1048576")
        int valueBytes();

        @WithDefault("16777216")
        int metadataBytes();

        @WithDefault("1024")
        int locationBytes();

        @WithDefault("100")
        int unpublishedCommits();
    }
}
