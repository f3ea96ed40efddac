package dev.sluice.catalog.namespace;

import dev.sluice.access.Permit;
import java.util.UUID;

/** The port that stores the metastore's id, by which clients tell one installation from another. */
public interface MetastoreIdentity {
    UUID id(Permit<?> permit);
}
