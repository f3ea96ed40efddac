package dev.sluice.model;

public enum TableType {
    MANAGED,
    EXTERNAL,
    /** Stored and served as given, through the classic API alone. */
    VIEW,
    METRIC_VIEW
}
