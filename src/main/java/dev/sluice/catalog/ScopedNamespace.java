package dev.sluice.catalog;

import dev.sluice.access.Scope;
import dev.sluice.model.Namespace;

/** A catalog or schema with its place in the catalog. */
public record ScopedNamespace(Scope scope, Namespace namespace) {}
