package dev.sluice.storage;

import dev.sluice.catalog.location.CredentialVendor;
import dev.sluice.catalog.location.StorageAccess;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.IcebergConfig;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Hands each request for a credential to the kind of store that holds its location. */
@Singleton
@DefaultBean
final class StoreVendor implements CredentialVendor {
    private final ObjectStores stores;

    StoreVendor(ObjectStores stores) {
        this.stores = stores;
    }

    static CatalogException notVended(Location location) {
        return ErrorKind.NOT_IMPLEMENTED.error("Sluice does not vend credentials for " + location.scheme()
                + ":// locations. Give the engine its own.");
    }

    @Override
    public void requireVendable(Location location) {
        kindOf(location).requireVendable(location);
    }

    @Override
    public StorageCredential vend(StorageAccess access) {
        return kindOf(access.location()).vend(List.of(access)).get(0);
    }

    @Override
    public List<StorageCredential> vendTogether(List<StorageAccess> accesses) {
        return accesses.stream()
                .collect(Collectors.groupingBy(
                        access -> kindOf(access.location()), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .flatMap(ofKind -> ofKind.getKey().vend(ofKind.getValue()).stream())
                .toList();
    }

    @Override
    public Optional<IcebergConfig> icebergConfig(StorageCredential credential) {
        return credential.config().isEmpty()
                ? Optional.empty()
                : kindOf(credential.location()).icebergConfig(credential);
    }

    @Override
    public void checkExternalLocation(Location url, boolean hasCredential) {
        stores.find(url).ifPresent(kind -> kind.checkExternalLocation(url, hasCredential));
    }

    @Override
    public boolean hasOwnIdentityIn(Location folder) {
        return stores.hasOwnIdentityIn(folder);
    }

    private StoreKind kindOf(Location location) {
        return stores.find(location)
                .orElseThrow(() -> stores.missingSetting(location)
                        .map(ErrorKind.NOT_IMPLEMENTED::error)
                        .orElseGet(() -> notVended(location)));
    }
}
