package dev.sluice.model;

import org.jspecify.annotations.Nullable;

/**
 * How a table is stored. Its location never changes; its type does by adoption and release.
 *
 * @param format a data source format of the classic API, such as DELTA or CSV
 * @param contract present for a managed table alone
 */
public record TableStorage(
        TableType type,
        @Nullable String format,
        @Nullable Location location,
        @Nullable ManagedContract contract) {
    public static final String DELTA = "DELTA";

    public static TableStorage managed(Location location, ManagedContract contract) {
        return new TableStorage(TableType.MANAGED, DELTA, location, contract);
    }

    public static TableStorage external(String format, Location location) {
        return new TableStorage(TableType.EXTERNAL, format, location, null);
    }
}
