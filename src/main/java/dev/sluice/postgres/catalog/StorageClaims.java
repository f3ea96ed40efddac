package dev.sluice.postgres.catalog;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ExternalLocation;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.postgres.sql.Sql;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Keeps external locations and storage roots clear of each other and of tables, under the lock that tables take too. */
@Singleton
public final class StorageClaims {
    private static final String OVERLAPS_EXTERNAL_LOCATION =
            "select from external_locations where id <> ? and (url = any (?::text[]) or starts_with(url, ?)) limit 1";

    /** An external location may be exactly a table's. */
    private static final String INSIDE_TABLE_OR_AREA = """
            select from tables where location = any (?::text[]) and (location <> ? or type = 'MANAGED')
            union all
            select from namespaces where storage_root is not null and storage_root || '/tables' = any (?::text[])
            limit 1
            """;

    /** Any number of catalogs and schemas may share one root, and so may find its area full of managed tables. */
    private static final String OVERLAPS_NEW_AREA = """
            select from namespaces
            where storage_root <> ? and (storage_root || '/tables' = any (?::text[]) or starts_with(storage_root || '/', ?))
            union all
            select from external_locations where starts_with(url || '/', ?)
            union all
            select from tables where location = any (?::text[])
            union all
            select from tables where location > ? || '/' and location < ? || '0' and type <> 'MANAGED'
            union all
            select from exports where not beside and (location = any (?::text[]) or starts_with(location, ?))
            limit 1
            """;

    private static final String IN_USE = """
            select from (
                select location as place from tables where location >= ? and location < ? || '0'
                union all
                select storage_root from namespaces where storage_root is not null) used
            where starts_with(place || '/', ?) and not coalesce(starts_with(place || '/', ?), false)
            limit 1
            """;

    private final Sql sql;
    private final LocationGuard guard;

    StorageClaims(Sql sql, LocationGuard guard) {
        this.sql = sql;
        this.guard = guard;
    }

    /** Must come, in the same transaction, before any of the checks. */
    public void lock() {
        guard.lock();
    }

    public void requireRoomFor(ExternalLocation location) {
        Location url = location.url();
        String[] lineage = LocationGuard.lineage(url);
        if (sql.finds(OVERLAPS_EXTERNAL_LOCATION, location.id(), lineage, url.prefix())) {
            throw overlapping(url);
        }
        if (sql.finds(INSIDE_TABLE_OR_AREA, lineage, url.toString(), lineage) || guard.isInManagedFolder(url)) {
            throw CatalogException.invalid("The location " + Text.quote(url)
                    + " lies inside a table or managed storage. Choose one outside it.");
        }
    }

    /** Runs the insert of a catalog or schema, if the managed area of its storage root is free. */
    void withStorageRoot(@Nullable Location root, Runnable insert) {
        if (root == null) {
            insert.run();
            return;
        }
        Location area = TableLayout.managedArea(root);
        String[] lineage = LocationGuard.lineage(area);
        sql.run(() -> {
            lock();
            insert.run();
            boolean overlaps = sql.finds(
                    OVERLAPS_NEW_AREA,
                    root.toString(),
                    lineage,
                    area.prefix(),
                    area.prefix(),
                    lineage,
                    area.toString(),
                    area.toString(),
                    lineage,
                    area.prefix());
            if (overlaps || guard.isInManagedFolder(area)) {
                throw CatalogException.invalid(
                        "The storage root " + Text.quote(root) + " would keep its tables in " + Text.quote(area)
                                + ", which overlaps a table, an export, an external location or other managed storage.");
            }
        });
    }

    /** Whether a table or a storage root lies at or below a URL, apart from those at or below another. */
    public boolean isInUse(Location url, @Nullable Location except) {
        return sql.finds(IN_USE, url.toString(), url.toString(), url.prefix(), except == null ? null : except.prefix());
    }

    public static CatalogException overlapping(Location url) {
        return CatalogException.invalid("The location " + Text.quote(url)
                + " overlaps another external location. They must not nest or share a URL.");
    }
}
