package dev.sluice.storage.cloud;

import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.model.CatalogException;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses one cloud's store and identity for a location, from the settings and the external locations. */
public final class Router<S extends CloudStore<?>> {
    private final List<S> narrowestFirst;
    private final Location defaultArea;
    private final CoveringIdentities covers;

    public Router(Stream<S> stores, Location defaultRoot, CoveringIdentities covers) {
        this.covers = covers;
        this.defaultArea = TableLayout.managedArea(defaultRoot);
        this.narrowestFirst =
                stores.sorted(Comparator.comparing(S::prefix).reversed()).toList();
        for (int index = 1; index < narrowestFirst.size(); index++) {
            S one = narrowestFirst.get(index - 1);
            S other = narrowestFirst.get(index);
            if (one.prefix().equals(other.prefix())) {
                throw CatalogException.invalid("sluice.stores." + one.name() + " and sluice.stores." + other.name()
                        + " must differ in their url.");
            }
        }
    }

    /** Prefers the store's identity where it is sure to have access, so that checking a commit needs no database query. */
    public Route<S> forManagedTable(Location location) {
        return storeOf(location, ErrorKind.UNAVAILABLE).reachesEveryManagedTable()
                ? route(location, true, ErrorKind.UNAVAILABLE)
                : forServer(location);
    }

    /** For the server's work in any other folder, even one whose path looks like a managed table's. */
    public Route<S> forServer(Location location) {
        return route(location, defaultArea.contains(location), ErrorKind.UNAVAILABLE);
    }

    /** In the default storage root the store's identity is preferred, so that no external location can take it over. */
    public Route<S> forCaller(Location location) {
        return route(location, defaultArea.contains(location), ErrorKind.INVALID_VALUE);
    }

    public Optional<S> findStore(Location location) {
        return narrowestFirst.stream()
                .filter(store -> location.prefix().startsWith(store.prefix()))
                .findFirst();
    }

    /** The stores that are the folder, or lie below it. */
    Stream<S> storesIn(Location folder) {
        return narrowestFirst.stream().filter(store -> store.prefix().startsWith(folder.prefix()));
    }

    public S storeOf(Location location) {
        return storeOf(location, ErrorKind.INVALID_VALUE);
    }

    public void close() {
        narrowestFirst.forEach(S::close);
    }

    static String noStore(Location location) {
        return "The location " + Text.quote(location)
                + " lies in no store that this server is configured for (sluice.stores).";
    }

    /** By default an external location's identity is preferred, so its owner reaches no more than its credential allows. */
    private Route<S> route(Location location, boolean storeFirst, ErrorKind whenNone) {
        S store = storeOf(location, whenNone);
        CloudIdentity identity = store.identity()
                .filter(own -> storeFirst || !store.takesCredentials())
                .or(() -> covering(location, store, whenNone))
                .or(store::identity)
                .orElseThrow(() -> whenNone.error(store.withoutIdentity(location)));
        return new Route<>(store, identity);
    }

    private S storeOf(Location location, ErrorKind whenNone) {
        return findStore(location).orElseThrow(() -> whenNone.error(noStore(location)));
    }

    /** Release 0.1.0 let an external location outside S3 have no credential, or one of another cloud. */
    private Optional<CloudIdentity> covering(Location location, S store, ErrorKind whenLost) {
        return covers.over(location)
                .map(cover -> Optional.ofNullable(cover.identity())
                        .filter(store::accepts)
                        .orElseThrow(
                                () -> whenLost.error("The external location " + Text.quote(cover.externalLocation())
                                        + " has lost its credential, or never had one for this cloud. Give it one.")));
    }
}
