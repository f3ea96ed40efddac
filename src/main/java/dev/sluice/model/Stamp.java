package dev.sluice.model;

/** Who did something, and when, in epoch milliseconds. */
public record Stamp(String by, long at) {}
