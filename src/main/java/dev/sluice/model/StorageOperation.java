package dev.sluice.model;

public enum StorageOperation {
    READ,
    READ_WRITE
}
