package dev.sluice.storage.s3;

import dev.sluice.model.Role;

/** How to reach a location: the store that holds it, and the role to assume. */
record Route(ConfiguredStore store, Role role) {}
