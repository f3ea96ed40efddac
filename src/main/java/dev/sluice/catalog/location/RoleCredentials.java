package dev.sluice.catalog.location;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Grantee;
import dev.sluice.access.Permit;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.StorageAction.CreateCredential;
import dev.sluice.access.StorageAction.DeleteCredential;
import dev.sluice.access.StorageAction.ListStorage;
import dev.sluice.access.StorageAction.ReadCredential;
import dev.sluice.access.StorageAction.UpdateCredential;
import dev.sluice.access.Target.CredentialName;
import dev.sluice.catalog.Batches;
import dev.sluice.catalog.Listed;
import dev.sluice.model.Limits;
import dev.sluice.model.RoleCredential;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The operations on storage credentials. */
@Singleton
public record RoleCredentials(Gate gate, CredentialRegistry registry, Limits limits, Clock clock) {
    public RoleCredential create(Caller caller, RoleCredential.Definition definition) {
        Permit<CreateCredential> permit = gate.admit(caller, new CreateCredential(definition.name()));
        limits.check(definition.comment(), Map.of());
        RoleCredential credential = definition.create(UUID.randomUUID(), UUID.randomUUID(), permit.stamp(clock));
        registry.insert(permit, credential);
        return credential;
    }

    public RoleCredential get(Caller caller, CredentialName name) {
        return registry.describe(gate.admit(caller, new ReadCredential(name)));
    }

    /** Those that the caller may see, in the order of their keys. */
    public Iterator<RoleCredential> list(Caller caller, String afterKey) {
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

    public RoleCredential update(Caller caller, CredentialName name, RoleCredential.Edit edit) {
        Grantee owner = Optional.ofNullable(edit.owner()).map(Grantee::new).orElse(null);
        Permit<UpdateCredential> permit = gate.admit(caller, new UpdateCredential(name, owner));
        limits.check(edit.comment(), Map.of());
        return registry.update(permit, current -> edit.applyTo(current, permit.stamp(clock)));
    }

    public void delete(Caller caller, CredentialName name, boolean force) {
        registry.delete(gate.admit(caller, new DeleteCredential(name, force)));
    }
}
