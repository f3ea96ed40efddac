package dev.sluice.access;

import java.util.UUID;

/** A privilege that the caller holds on an object, directly or through a group. */
public record Grant(UUID securableId, Privilege privilege) {}
