package dev.sluice.catalog;

import dev.sluice.access.Scope;
import dev.sluice.model.Namespace;

/** A catalog or schema with the scope in which it was read. */
public record ScopedNamespace(Scope scope, Namespace namespace) {}
