package dev.sluice.catalog.namespace;

import dev.sluice.access.Permit;
import java.util.UUID;

/** The port that knows the id by which clients tell this catalog's database from any other. */
public interface MetastoreIdentity {
    UUID id(Permit<?> permit);
}
