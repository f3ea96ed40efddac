package dev.sluice.model;

/** A table's stage of life. Only an active table has a name in its schema; every stage holds its location. */
public enum TableStatus {
    STAGED,
    ACTIVE,
    DROPPED,
    PURGING
}
