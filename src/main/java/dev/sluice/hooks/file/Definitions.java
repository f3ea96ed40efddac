package dev.sluice.hooks.file;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.UUID;

/** The parsed actions of each catalog. A request brings the current revision with it, so a cached copy is never stale. */
@Singleton
public final class Definitions {
    private static final int MAX_CATALOGS = 1000;

    private record Parsed(long revision, List<Definition> definitions) {}

    private final HookFileStore store;
    private final Cache<UUID, Parsed> byCatalog =
            Caffeine.newBuilder().maximumSize(MAX_CATALOGS).build();

    Definitions(HookFileStore store) {
        this.store = store;
    }

    /** In the order of their names. */
    public List<Definition> inForce(Scope scope) {
        if (scope.hooksRevision() == 0) {
            return List.of();
        }
        UUID catalog = scope.get(Securable.Kind.CATALOG).id();
        Parsed parsed = byCatalog.getIfPresent(catalog);
        if (parsed == null || parsed.revision() != scope.hooksRevision()) {
            HookFileStore.Snapshot files = store.read(scope);
            parsed = new Parsed(
                    files.revision(),
                    files.all(HookFile.Kind.ACTION)
                            .map(file -> Definition.of(file, files.all(HookFile.Kind.SCRIPT)))
                            .toList());
            byCatalog.put(catalog, parsed);
        }
        return parsed.definitions();
    }
}
