package dev.sluice.model;

import java.util.Map;

/**
 * A credential and its store's address, under the names that Iceberg's clients know.
 *
 * @param refreshProperty the name under which a client looks for the route that renews the credential
 */
public record IcebergConfig(Map<String, String> properties, String refreshProperty) {
    /** Leaves out the properties, which hold the secrets. */
    @Override
    public String toString() {
        return "the properties " + properties.keySet();
    }
}
