package dev.sluice.model;

/** A table's lifecycle state. Only an active table occupies its name, but every table reserves its location. */
public enum TableStatus {
    STAGED,
    ACTIVE,
    DROPPED,
    PURGING
}
