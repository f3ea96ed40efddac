package dev.sluice.postgres.catalog;

import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.postgres.sql.Database;
import jakarta.inject.Singleton;
import java.util.List;

/** Keeps locations from nesting, which no unique index can. */
@Singleton
public record LocationGuard(Database database) {
    private static final long ADVISORY_LOCK = 0x536c_7569_6365_0001L;

    /** Under the C collation, everything below {@code x} sorts between {@code x/} and {@code x0}. */
    private static final String OVERLAPS_TABLE = """
            with taken as not materialized (select location from tables union all select location from exports)
            select from taken where location = any (:location.lineage::text[])
            union all
            select from taken where location > :location || '/' and location < :location || '0'
            limit 1
            """;

    private static final String OVERLAPS_MANAGED_AREA = """
            select from namespaces
            where storage_root is not null
              and (storage_root || '/tables' = any (:location.lineage::text[]) or starts_with(storage_root || '/', :location.prefix))
            limit 1
            """;

    /** {@link TableLayout#isServerChosen}, for a row of {@code tables}. */
    static final String IS_SERVER_CHOSEN = "location like '%/tables/' || id || '/\\_table'";

    /** Makes other claims on locations wait until the current transaction ends. */
    public void lock() {
        database.sql("select pg_advisory_xact_lock(:key)")
                .bind("key", ADVISORY_LOCK)
                .execute();
    }

    /** Exports count too, because their readers take them for tables. */
    public boolean overlapsTable(Location location) {
        return database.sql(OVERLAPS_TABLE).bind("location", location).hasRows();
    }

    public boolean overlapsManagedArea(Location location) {
        return database.sql(OVERLAPS_MANAGED_AREA).bind("location", location).hasRows() || isInManagedFolder(location);
    }

    /** A managed table's folder outlives its storage root when the table is dropped or restored elsewhere. */
    boolean isInManagedFolder(Location location) {
        List<Location> candidates =
                location.lineage().stream().map(TableLayout::managedTableIn).toList();
        return database.sql("select from tables where location = any (:candidates::text[]) and " + IS_SERVER_CHOSEN)
                .bind("candidates", candidates)
                .hasRows();
    }
}
