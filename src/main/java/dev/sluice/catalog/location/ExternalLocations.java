package dev.sluice.catalog.location;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Grantee;
import dev.sluice.access.Permit;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.StorageAction.BindExternalLocation;
import dev.sluice.access.StorageAction.DeleteExternalLocation;
import dev.sluice.access.StorageAction.ListStorage;
import dev.sluice.access.StorageAction.ReadExternalLocation;
import dev.sluice.access.StorageAction.UpdateExternalLocation;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CredentialName;
import dev.sluice.access.Target.ExternalLocationName;
import dev.sluice.catalog.Batches;
import dev.sluice.catalog.Listed;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.ExternalLocation;
import dev.sluice.model.ExternalLocation.CredentialRef;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.Stamp;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The operations on external locations. */
@Singleton
public record ExternalLocations(
        Gate gate,
        LocationRegistry registry,
        CredentialRegistry credentials,
        IdentityTypes types,
        CredentialVendor vendor,
        ManagedStorage managedStorage,
        Limits limits,
        Clock clock) {
    public ExternalLocation create(Caller caller, ExternalLocation.Definition definition) {
        Permit<BindExternalLocation> permit = bind(caller, definition.url(), definition.credentialName());
        limits.check(definition.comment(), Map.of());
        ExternalLocation location = definition.create(UUID.randomUUID(), credentialOf(permit), permit.stamp(clock));
        registry.insert(permit, location);
        return location;
    }

    public ExternalLocation get(Caller caller, ExternalLocationName name) {
        return registry.describe(gate.admit(caller, new ReadExternalLocation(name)));
    }

    /** Those that the caller may see, in the order of their keys. */
    public Iterator<ExternalLocation> list(Caller caller, String afterKey) {
        Permit<ListStorage> permit = gate.admit(caller, new ListStorage(Kind.EXTERNAL_LOCATION));
        return Batches.visibleByName(
                        gate,
                        afterKey,
                        key -> registry.list(permit, key, Batches.SIZE),
                        Listed::scope,
                        name -> new ReadExternalLocation(new ExternalLocationName(name)))
                .map(Listed::value)
                .iterator();
    }

    /** A new URL or credential gives access to other files, so it needs the same privileges as a new location. */
    public ExternalLocation update(Caller caller, ExternalLocationName name, ExternalLocation.Edit edit) {
        Grantee owner = Optional.ofNullable(edit.owner()).map(Grantee::new).orElse(null);
        Permit<UpdateExternalLocation> permit = gate.admit(caller, new UpdateExternalLocation(name, owner));
        limits.check(edit.comment(), Map.of());
        return SwapRetry.untilSwapped(() -> update(caller, permit, edit));
    }

    /** Nothing if another request has changed the URL or the credential since they were authorized together. */
    private Optional<ExternalLocation> update(
            Caller caller, Permit<UpdateExternalLocation> permit, ExternalLocation.Edit edit) {
        ExternalLocation seen = registry.describe(permit);
        Location url = Objects.requireNonNullElse(edit.url(), seen.url());
        String credential = edit.credentialName() == null ? seen.credentialName() : edit.credentialName();
        if (url.equals(seen.url()) && Objects.equals(credential, seen.credentialName())) {
            return Optional.of(registry.update(permit, current -> edit.applyTo(current, permit.stamp(clock))));
        }
        CredentialRef bound = credentialOf(bind(caller, url, credential));
        Stamp now = permit.stamp(clock);
        ExternalLocation stored = registry.update(
                permit,
                current -> current.url().equals(seen.url()) && Objects.equals(current.credential(), seen.credential())
                        ? edit.applyTo(current, now).boundTo(url, bound).updatedAt(now)
                        : current);
        return Optional.of(stored)
                .filter(changed -> changed.updated().equals(now)
                        && changed.url().equals(url)
                        && Objects.equals(changed.credential(), bound));
    }

    public void delete(Caller caller, ExternalLocationName name, boolean force) {
        Permit<DeleteExternalLocation> permit = gate.admit(caller, new DeleteExternalLocation(name, force));
        SwapRetry.untilSwapped(() -> {
            Location url = registry.describe(permit).url();
            if (force && vendor.hasOwnIdentityIn(url)) {
                if (deleteIfUnused(caller, name)) {
                    return Optional.of(url);
                }
                // Its tables would pass to the server's own identity, which can reach more than its credential.
                admitWithoutCredential(caller, url);
            }
            return registry.delete(permit, url) ? Optional.of(url) : Optional.empty();
        });
    }

    private boolean deleteIfUnused(Caller caller, ExternalLocationName name) {
        return CatalogException.unless(ErrorKind.NOT_EMPTY::equals, () -> {
                    delete(caller, name, false);
                    return name;
                })
                .isPresent();
    }

    private Permit<BindExternalLocation> bind(Caller caller, Location url, @Nullable String credential) {
        vendor.checkExternalLocation(url, credential != null);
        Permit<BindExternalLocation> permit = gate.admit(
                caller,
                new BindExternalLocation(credential == null ? Target.METASTORE : new CredentialName(credential), url));
        limits.check(url);
        managedStorage.requireNotInsideDefaultRoot(url);
        if (credential != null && !url.isLocal()) {
            IdentityType type = types.of(credentials.describe(permit).identity());
            if (!type.scheme().equals(url.scheme())) {
                if (needsCredential(url)) {
                    throw CatalogException.invalid("The storage credential " + Text.quote(credential) + " holds "
                            + type.name() + ", which cannot reach " + url.scheme() + ":// locations.");
                }
                // The API requires a credential, so clients name one even where the server uses none.
                admitWithoutCredential(caller, url);
            }
        }
        return permit;
    }

    private boolean needsCredential(Location url) {
        return CatalogException.unless(ErrorKind::isRefusal, () -> {
                    vendor.checkExternalLocation(url, false);
                    return url;
                })
                .isEmpty();
    }

    private void admitWithoutCredential(Caller caller, Location url) {
        gate.admit(caller, new BindExternalLocation(Target.METASTORE, url));
    }

    private static @Nullable CredentialRef credentialOf(Permit<BindExternalLocation> permit) {
        return permit.scope()
                .find(Kind.STORAGE_CREDENTIAL)
                .map(found -> new CredentialRef(found.id(), found.name()))
                .orElse(null);
    }
}
