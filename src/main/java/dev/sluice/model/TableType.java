package dev.sluice.model;

public enum TableType {
    MANAGED,
    EXTERNAL
}
