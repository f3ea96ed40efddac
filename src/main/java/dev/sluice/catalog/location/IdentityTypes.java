package dev.sluice.catalog.location;

import dev.sluice.model.CatalogException;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Location;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Every {@link IdentityType} that this server knows. */
@Singleton
public final class IdentityTypes {
    private final Map<String, IdentityType> byName = new TreeMap<>();

    IdentityTypes(@All List<IdentityType> types) {
        types.forEach(type -> byName.put(type.name(), type));
    }

    /** The identity that a request for a storage credential names, if any. */
    public Optional<CloudIdentity> findIn(JsonValue request) {
        List<CloudIdentity> named = byName.values().stream()
                .filter(type -> request.get(type.name()).isPresent())
                .map(type -> new CloudIdentity(type.name(), type.parse(request.get(type.name())), null))
                .toList();
        if (named.size() > 1) {
            throw needsOne();
        }
        return named.stream().findFirst();
    }

    public CloudIdentity requireIn(JsonValue request) {
        return findIn(request).orElseThrow(this::needsOne);
    }

    /** A type of the location's cloud. Nothing on local disk. */
    Optional<IdentityType> reaching(Location location) {
        return byName.values().stream()
                .filter(type -> type.scheme().equals(location.scheme()))
                .findFirst();
    }

    IdentityType of(CloudIdentity identity) {
        return Objects.requireNonNull(byName.get(identity.type()), identity.type());
    }

    private CatalogException needsOne() {
        return CatalogException.invalid("Exactly one of " + String.join(", ", byName.keySet()) + " is required.");
    }
}
