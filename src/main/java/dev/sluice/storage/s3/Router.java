package dev.sluice.storage.s3;

import dev.sluice.catalog.CatalogSettings;
import dev.sluice.catalog.location.CoveringRoles;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Role;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import io.quarkus.runtime.Startup;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Chooses the store and the role for a location, from the settings and the external locations. */
@Startup
@Singleton
final class Router {
    /** As {@link TableLayout} lays it out. */
    private static final Pattern TABLE_FOLDER = Pattern.compile("/tables/\\p{XDigit}{8}-[\\p{XDigit}-]{27}/");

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
                throw CatalogException.invalid("sluice.stores." + one.name() + " and sluice.stores." + other.name()
                        + " must differ in their url.");
            }
        }
    }

    /** For a managed table the store's role is preferred, so that checking a commit needs no database query. */
    Route forServer(Location location) {
        return route(location, TABLE_FOLDER.matcher(location.prefix()).find(), ErrorKind.UNAVAILABLE);
    }

    /** Its path may look like a managed table's, and must not earn it the store's role. */
    Route forExternalTable(Location location) {
        return route(location, false, ErrorKind.UNAVAILABLE);
    }

    /** In the default storage root the store's role is preferred, so that no external location can take it over. */
    Route forCaller(Location location) {
        return route(location, defaultArea.contains(location), ErrorKind.INVALID_VALUE);
    }

    Optional<String> missingStore(Location location) {
        return findStore(location).isPresent() ? Optional.empty() : Optional.of(noStore(location));
    }

    @PreDestroy
    void close() {
        narrowestFirst.forEach(ConfiguredStore::close);
    }

    /** By default an external location's role is preferred, so its owner reaches no more than its credential allows. */
    private Route route(Location location, boolean storeFirst, ErrorKind whenNone) {
        ConfiguredStore store = storeOf(location, whenNone);
        Role role = (storeFirst ? store.role() : Optional.<Role>empty())
                .or(() -> coveringRole(location, whenNone))
                .or(store::role)
                .orElseThrow(() -> noRole(location, store, whenNone));
        return new Route(store, role);
    }

    private ConfiguredStore storeOf(Location location, ErrorKind whenNone) {
        return findStore(location).orElseThrow(() -> whenNone.error(noStore(location)));
    }

    private Optional<ConfiguredStore> findStore(Location location) {
        return narrowestFirst.stream()
                .filter(store -> location.prefix().startsWith(store.prefix()))
                .findFirst();
    }

    private static String noStore(Location location) {
        return "The location " + Text.quote(location)
                + " lies in no store that this server is configured for (sluice.stores).";
    }

    private Optional<Role> coveringRole(Location location, ErrorKind whenDeleted) {
        return covers.over(location)
                .map(cover -> Optional.ofNullable(cover.role())
                        .orElseThrow(
                                () -> whenDeleted.error("The external location " + Text.quote(cover.externalLocation())
                                        + " has lost its credential. Give it another.")));
    }

    private static CatalogException noRole(Location location, ConfiguredStore store, ErrorKind kind) {
        return kind.error("No role reaches " + Text.quote(location)
                + ". Create an external location over it, or set sluice.stores." + store.name() + ".role-arn.");
    }
}
