package dev.sluice.storage.cloud;

import dev.sluice.model.CloudIdentity;

/** How to reach a location: the store that holds it, and whom to act as. */
public record Route<S extends CloudStore<?>>(S store, CloudIdentity identity) {}
