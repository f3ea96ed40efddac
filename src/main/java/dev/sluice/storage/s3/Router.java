package dev.sluice.storage.s3;

import dev.sluice.model.CatalogException;
import dev.sluice.catalog.CatalogSettings;
import java.util.Comparator;
import dev.sluice.catalog.CoveringRoles;
import dev.sluice.model.ErrorKind;
import jakarta.inject.Inject;
import java.util.List;
import dev.sluice.model.Location;
import java.util.Optional;
import dev.sluice.model.Role;
import jakarta.inject.Singleton;
import io.quarkus.runtime.Startup;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;

import jakarta.annotation.PreDestroy;

/** Finds the route to a location. Where settings and external locations give none, there is none. */
@Startup
@Singleton
final class Router {
    private final List<ConfiguredStore> narrowestFirst;
    private final CoveringRoles covers;
    private final Location defaultArea;

    @Inject
    Router(S3Settings settings, CatalogSettings catalog, CoveringRoles covers) {
        this(settings, catalog.defaultStorageRoot(), covers);
    }

    Router(S3Settings settings, Location defaultRoot, CoveringRoles covers) {
        this.covers = covers;
        this.defaultArea = TableLayout.managedArea(defaultRoot);
        this.narrowestFirst = settings.stores().entrySet().stream()
                .map(store -> new ConfiguredStore(store.getKey(), store.getValue()))
                .sorted(Comparator.comparing(ConfiguredStore::prefix).reversed())
                .toList();
        for (int index = 1; index < narrowestFirst.size(); index++) {
            ConfiguredStore one = narrowestFirst.get(index - 1);
            ConfiguredStore other = narrowestFirst.get(index);
            if (one.prefix().equals(other.prefix())) {
                throw CatalogException.invalid("sluice.stores." + one.name() + " and sluice.stores." + other.name() + " must differ in their url.");
            }
        }
    }

    /** The store's own role comes first, which keeps the database out of a commit's checks. */
    Route forServer(Location location) {
        ConfiguredStore store = storeOf(location, ErrorKind.UNAVAILABLE);
        return new Route(store, store.role().or(() -> coveringRole(location, ErrorKind.UNAVAILABLE))
                .orElseThrow(() -> noRole(location, store, ErrorKind.UNAVAILABLE)));
    }

    /**
     * An external location's role comes first: its owner must not reach more than its credential does. The server's
     * default storage is the exception, so that nobody takes that over by covering it.
     */
    Route forCaller(Location location) {
        ConfiguredStore store = storeOf(location, ErrorKind.INVALID_VALUE);
        return new Route(store, store.role().filter(role -> defaultArea.contains(location))
                .or(() -> coveringRole(location, ErrorKind.INVALID_VALUE))
                .or(store::role)
                .orElseThrow(() -> noRole(location, store, ErrorKind.INVALID_VALUE)));
    }

    @PreDestroy
    void close() {
        narrowestFirst.forEach(ConfiguredStore::close);
    }

    private ConfiguredStore storeOf(Location location, ErrorKind whenNone) {
        return narrowestFirst.stream()
                .filter(store -> location.prefix().startsWith(store.prefix()))
                .findFirst()
                .orElseThrow(() -> whenNone.error("The location " + Text.quote(location)
                        + " lies in no store that this server is configured for (sluice.stores)."));
    }

    private Optional<Role> coveringRole(Location location, ErrorKind whenDeleted) {
        return covers.over(location).map(cover -> Optional.ofNullable(cover.role())
                .orElseThrow(() -> whenDeleted.error("The external location " + Text.quote(cover.externalLocation())
                        + " has lost its credential. Give it another.")));
    }

    private static CatalogException noRole(Location location, ConfiguredStore store, ErrorKind kind) {
        return kind.error("No role reaches " + Text.quote(location) + ". Create an external location over it, or set sluice.stores."
                + store.name() + ".role-arn.");
    }
}
