package dev.sluice.catalog;

import dev.sluice.access.Scope;

/** An entry of a listing, with the scope that decides whether the caller sees it. */
public record Listed<T>(Scope scope, T value) {}
