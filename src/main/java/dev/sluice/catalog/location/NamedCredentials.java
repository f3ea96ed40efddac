package dev.sluice.catalog.location;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Grantee;
import dev.sluice.access.Permit;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.StorageAction;
import dev.sluice.access.StorageAction.CreateCredential;
import dev.sluice.access.StorageAction.DeleteCredential;
import dev.sluice.access.StorageAction.ListStorage;
import dev.sluice.access.StorageAction.ReadCredential;
import dev.sluice.access.StorageAction.UpdateCredential;
import dev.sluice.access.Target.CredentialName;
import dev.sluice.catalog.Batches;
import dev.sluice.catalog.Listed;
import dev.sluice.catalog.upgrade.Upgrades;
import dev.sluice.model.CatalogException;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.Limits;
import dev.sluice.model.NamedCredential;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The operations on storage credentials. */
@Singleton
public record NamedCredentials(
        Gate gate, CredentialRegistry registry, IdentityTypes types, Upgrades upgrades, Limits limits, Clock clock) {
    public NamedCredential create(Caller caller, NamedCredential.Definition definition) {
        Permit<CreateCredential> permit = gate.admit(caller, new CreateCredential(definition.name()));
        limits.check(definition.comment(), Map.of());
        IdentityType type = admitNaming(caller, definition.identity());
        upgrades.require(type.since(), "A storage credential with " + type.name());
        String externalId = type.takesExternalId() ? UUID.randomUUID().toString() : null;
        NamedCredential credential = definition.create(UUID.randomUUID(), externalId, permit.stamp(clock));
        registry.insert(permit, credential);
        return credential;
    }

    public NamedCredential get(Caller caller, CredentialName name) {
        return registry.describe(gate.admit(caller, new ReadCredential(name)));
    }

    /** Those that the caller may see, in the order of their keys. */
    public Iterator<NamedCredential> list(Caller caller, String afterKey) {
        Permit<ListStorage> permit = gate.admit(caller, new ListStorage(Kind.STORAGE_CREDENTIAL));
        return Batches.visibleByName(
                        gate,
                        afterKey,
                        key -> registry.list(permit, key, Batches.SIZE),
                        Listed::scope,
                        name -> new ReadCredential(new CredentialName(name)))
                .map(Listed::value)
                .iterator();
    }

    public NamedCredential update(Caller caller, CredentialName name, NamedCredential.Edit edit) {
        Grantee owner = Optional.ofNullable(edit.owner()).map(Grantee::new).orElse(null);
        Permit<UpdateCredential> permit = gate.admit(caller, new UpdateCredential(name, owner));
        limits.check(edit.comment(), Map.of());
        CloudIdentity identity = edit.identity();
        if (identity != null) {
            admitNaming(caller, identity);
            // Its external locations were authorized for that type, and lie in its cloud.
            String type = registry.describe(permit).identity().type();
            if (!type.equals(identity.type())) {
                throw CatalogException.invalid("The storage credential holds " + type + ", which cannot become "
                        + identity.type() + ". Create another.");
            }
        }
        return registry.update(permit, current -> edit.applyTo(current, permit.stamp(clock)));
    }

    public void delete(Caller caller, CredentialName name, boolean force) {
        registry.delete(gate.admit(caller, new DeleteCredential(name, force)));
    }

    private IdentityType admitNaming(Caller caller, CloudIdentity identity) {
        IdentityType type = types.of(identity);
        if (!type.takesExternalId()) {
            gate.admit(caller, new StorageAction.NameIdentity(type.name()));
        }
        return type;
    }
}
