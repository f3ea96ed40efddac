package dev.sluice.storage.s3;

import dev.sluice.model.Role;

/** The way to a location: the store that holds it, and the role that may use it. */
record Route(ConfiguredStore store, Role role) {}
