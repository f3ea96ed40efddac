package dev.sluice.postgres.catalog;

import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.postgres.sql.Sql;
import jakarta.inject.Singleton;

/** Keeps locations from nesting, which no unique index can. */
@Singleton
public final class LocationGuard {
    private static final long ADVISORY_LOCK = 0x536c_7569_6365_0001L;

    /** Under the C collation, everything below {@code x} sorts between {@code x/} and {@code x0}. */
    private static final String OVERLAPS_TABLE = """
            with taken as not materialized (select location from tables union all select location from exports)
            select from taken where location = any (?::text[])
            union all
            select from taken where location > ? || '/' and location < ? || '0'
            limit 1
            """;

    private static final String OVERLAPS_MANAGED_AREA = """
            select from namespaces
            where storage_root is not null
              and (storage_root || '/tables' = any (?::text[]) or starts_with(storage_root || '/', ?))
            limit 1
            """;

    private final Sql sql;

    LocationGuard(Sql sql) {
        this.sql = sql;
    }

    /** Makes other claims on locations wait until the current transaction ends. */
    public void lock() {
        sql.finds("select pg_advisory_xact_lock(?)", ADVISORY_LOCK);
    }

    /** An export counts as a table: it is one to its readers. */
    public boolean overlapsTable(Location location) {
        return sql.finds(OVERLAPS_TABLE, lineage(location), location.toString(), location.toString());
    }

    public boolean overlapsManagedArea(Location location) {
        return sql.finds(OVERLAPS_MANAGED_AREA, lineage(location), location.prefix()) || isInManagedFolder(location);
    }

    /** A managed table's folder outlives its storage root when the table is dropped or restored elsewhere. */
    boolean isInManagedFolder(Location location) {
        Object candidates = location.lineage().stream()
                .map(folder -> TableLayout.managedTableIn(folder).toString())
                .toArray(String[]::new);
        return sql.finds("select from tables where location = any (?::text[]) and type = 'MANAGED'", candidates);
    }

    public static String[] lineage(Location location) {
        return location.lineage().stream().map(Location::toString).toArray(String[]::new);
    }
}
