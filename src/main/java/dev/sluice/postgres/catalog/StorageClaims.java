package dev.sluice.postgres.catalog;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ExternalLocation;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.postgres.sql.Database;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Keeps external locations and storage roots clear of each other and of tables, under the lock that tables take too. */
@Singleton
public record StorageClaims(Database database, LocationGuard guard) {
    private static final String OVERLAPS_EXTERNAL_LOCATION = """
            select from external_locations
            where id <> :id and (url = any (:url.lineage::text[]) or starts_with(url, :url.prefix)) limit 1
            """;

    /** An external location may have the same URL as an external table, but must not lie inside it. */
    private static final String INSIDE_TABLE_OR_AREA = """
            select from tables where location = any (:url.lineage::text[]) and location <> :url
            union all
            select from namespaces where storage_root is not null and storage_root || '/tables' = any (:url.lineage::text[])
            limit 1
            """;

    /** Catalogs and schemas may share a storage root, so managed tables that are already in its area are no overlap. */
    private static final String OVERLAPS_NEW_AREA = """
            select from namespaces
            where storage_root <> :root
              and (storage_root || '/tables' = any (:area.lineage::text[]) or starts_with(storage_root || '/', :area.prefix))
            union all
            select from external_locations where starts_with(url || '/', :area.prefix)
            union all
            select from tables where location = any (:area.lineage::text[])
            union all
            select from tables where location > :area || '/' and location < :area || '0' and not (%s)
            union all
            select from exports where not beside and (location = any (:area.lineage::text[]) or starts_with(location, :area.prefix))
            limit 1
            """.formatted(LocationGuard.IS_SERVER_CHOSEN);

    private static final String IN_USE = """
            select from (
                select location as place from tables where location >= :url and location < :url || '0'
                union all
                select storage_root from namespaces where storage_root is not null) used
            where starts_with(place || '/', :url.prefix) and not coalesce(starts_with(place || '/', :except), false)
            limit 1
            """;

    /** Call this before any of the checks, in the same transaction. */
    public void lock() {
        guard.lock();
    }

    public void requireRoomFor(ExternalLocation location) {
        Location url = location.url();
        if (database.sql(OVERLAPS_EXTERNAL_LOCATION)
                .bind("id", location.id())
                .bind("url", url)
                .hasRows()) {
            throw overlapping(url);
        }
        if (database.sql(INSIDE_TABLE_OR_AREA).bind("url", url).hasRows() || guard.isInManagedFolder(url)) {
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
        database.run(() -> {
            lock();
            insert.run();
            boolean overlaps = database.sql(OVERLAPS_NEW_AREA)
                    .bind("root", root)
                    .bind("area", area)
                    .hasRows();
            if (overlaps || guard.isInManagedFolder(area)) {
                throw CatalogException.invalid(
                        "The storage root " + Text.quote(root) + " would keep its tables in " + Text.quote(area)
                                + ", which overlaps a table, an export, an external location or other managed storage.");
            }
        });
    }

    /** Whether a table or a storage root lies at or below a URL, apart from those at or below another. */
    public boolean isInUse(Location url, @Nullable Location except) {
        return database.sql(IN_USE)
                .bind("url", url)
                .bind("except", except == null ? null : except.prefix())
                .hasRows();
    }

    public static CatalogException overlapping(Location url) {
        return CatalogException.invalid("The location " + Text.quote(url)
                + " overlaps another external location. They must not nest or share a URL.");
    }
}
