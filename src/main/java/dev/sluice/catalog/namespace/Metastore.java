package dev.sluice.catalog.namespace;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.NamespaceAction.ListNamespaces;
import dev.sluice.access.Target;
import jakarta.inject.Singleton;
import java.util.UUID;

/** Reads the metastore's id. */
@Singleton
public record Metastore(Gate gate, MetastoreIdentity identity) {
    /** Allowed to anyone who may list catalogs. */
    public UUID id(Caller caller) {
        return identity.id(gate.admit(caller, new ListNamespaces(Target.METASTORE)));
    }
}
