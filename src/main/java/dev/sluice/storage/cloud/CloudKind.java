package dev.sluice.storage.cloud;

import dev.sluice.catalog.location.StorageAccess;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.StoreKind;
import jakarta.annotation.PreDestroy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A kind of store whose locations lie in configured stores. A subclass says how to use a {@link Route}. */
public abstract class CloudKind<S extends CloudStore<?>> implements StoreKind {
    /** Above an extension's kind for the same scheme, which keeps the locations that no configured store holds. */
    public static final int PRIORITY = 1_000;

    protected final Router<S> router;

    protected CloudKind(Router<S> router) {
        this.router = router;
    }

    protected abstract ObjectStore open(Route<S> route, Location root);

    /** One credential for each access, in their order. */
    protected abstract List<StorageCredential> vend(Route<S> route, List<StorageAccess> accesses);

    @Override
    public boolean serves(Location location) {
        return router.findStore(location).isPresent();
    }

    @Override
    public ObjectStore open(Location root) {
        return open(router.forServer(root), root);
    }

    @Override
    public ObjectStore openManaged(Location root) {
        return open(router.forManagedTable(root), root);
    }

    @Override
    public Optional<String> missingSetting(Location location) {
        return router.findStore(location).isPresent() ? Optional.empty() : Optional.of(Router.noStore(location));
    }

    /** Accesses of one route are vended together, because most readers take a single set of keys. */
    @Override
    public List<StorageCredential> vend(List<StorageAccess> accesses) {
        return accesses.stream()
                .collect(Collectors.groupingBy(
                        access -> router.forCaller(access.location()), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .flatMap(ofRoute -> vend(ofRoute.getKey(), ofRoute.getValue()).stream())
                .toList();
    }

    @Override
    public void checkExternalLocation(Location url, boolean hasCredential) {
        boolean needsOne =
                router.findStore(url).map(store -> store.takesCredentials()).orElse(true);
        if (needsOne && !hasCredential) {
            throw CatalogException.invalid(
                    "credential_name is required for an external location at " + scheme() + "://.");
        }
        if (!needsOne && hasCredential) {
            throw CatalogException.invalid("The store of " + Text.quote(url)
                    + " is reached only with its own keys, so an external location there takes no credential_name.");
        }
        // The credential would not limit what the location reaches in that store.
        if (hasCredential && router.storesIn(url).anyMatch(store -> !store.takesCredentials())) {
            throw CatalogException.invalid("The location " + Text.quote(url)
                    + " contains a store that is reached only with its own keys. Choose a narrower one.");
        }
    }

    @Override
    public boolean hasOwnIdentityIn(Location folder) {
        return Stream.concat(router.findStore(folder).stream(), router.storesIn(folder))
                .anyMatch(store -> store.takesCredentials() && store.identity().isPresent());
    }

    @PreDestroy
    public void close() {
        router.close();
    }
}
