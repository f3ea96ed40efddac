package dev.sluice.model;

/** A version of a table and its in-commit timestamp, in epoch milliseconds. */
public record LogPoint(long version, long timestamp) {}
