package dev.sluice.postgres.location;

import dev.sluice.access.Permit;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.StorageAction;
import dev.sluice.access.StorageAction.BindExternalLocation;
import dev.sluice.access.StorageAction.DeleteExternalLocation;
import dev.sluice.access.StorageAction.ListStorage;
import dev.sluice.access.StorageAction.UpdateExternalLocation;
import dev.sluice.access.StorageAction.UseExportRoot;
import dev.sluice.catalog.Listed;
import dev.sluice.catalog.location.LocationRegistry;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.ExternalLocation;
import dev.sluice.model.ExternalLocation.CredentialRef;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.Text;
import dev.sluice.postgres.catalog.CallerQueries;
import dev.sluice.postgres.catalog.StorageClaims;
import dev.sluice.postgres.identity.Grantees;
import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.sql.Rows;
import dev.sluice.postgres.sql.SqlErrors.Violation;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;

@Singleton
record ExternalLocationRepository(Database database, CallerQueries callers, Grantees grantees, StorageClaims claims)
        implements LocationRegistry {
    private static final String SELECT =
            "select l.*, k.name as credential_name from external_locations l left join storage_credentials k on k.id = l.credential_id ";

    private static final String BY_ID = SELECT + "where l.id = :id";
    private static final String LOCKED = BY_ID + " for update of l";
    private static final String PAGE = SELECT + "where l.name_key > :afterKey order by l.name_key limit :limit";

    private static final String SAVE = """
            insert into external_locations (
                id, name, name_key, comment, url, credential_id, owner, created_by, created_at, updated_by, updated_at)
            values (:saved.id, :saved.name.text, :saved.name.key, :saved.comment, :saved.url, :saved.credential.id,
                    :saved.owner, :saved.created.by, :saved.created.at, :saved.updated.by, :saved.updated.at)
            on conflict (id) do update
            set name = excluded.name, name_key = excluded.name_key, comment = excluded.comment, url = excluded.url,
                credential_id = excluded.credential_id, owner = excluded.owner,
                updated_by = excluded.updated_by, updated_at = excluded.updated_at
            """;

    @Override
    public boolean anyBelow(Permit<UseExportRoot> permit) {
        return database.sql("select from external_locations where starts_with(url, :root.prefix) limit 1")
                .bind("root", permit.action().target().location())
                .hasRows();
    }

    @Override
    public void insert(Permit<BindExternalLocation> permit, ExternalLocation location) {
        database.run(() -> {
            claims.lock();
            // Saved first: a repeated create conflicts in name and URL, and clients expect the error about the name.
            save(location);
            claims.requireRoomFor(location);
        });
    }

    @Override
    public ExternalLocation describe(Permit<? extends StorageAction> permit) {
        return find(permit, BY_ID);
    }

    @Override
    public List<Listed<ExternalLocation>> list(Permit<ListStorage> permit, String afterKey, int limit) {
        return callers.listed(
                permit.scope(),
                database.sql(PAGE)
                        .bind("afterKey", afterKey)
                        .bind("limit", limit)
                        .list(ExternalLocationRepository::read),
                found -> new Securable(
                        Kind.EXTERNAL_LOCATION, found.id(), found.name().text(), found.owner()));
    }

    @Override
    public ExternalLocation update(Permit<UpdateExternalLocation> permit, UnaryOperator<ExternalLocation> change) {
        return database.transaction(() -> {
            claims.lock();
            grantees.lock();
            ExternalLocation current = find(permit, LOCKED);
            ExternalLocation changed = change.apply(current);
            if (!changed.url().equals(current.url())) {
                claims.requireRoomFor(changed);
                if (claims.isInUse(current.url(), changed.url())) {
                    throw inUse(current, " that the new URL would not.");
                }
            }
            grantees.admitOwner(changed.owner());
            save(changed);
            return changed;
        });
    }

    @Override
    public void delete(Permit<DeleteExternalLocation> permit) {
        database.run(() -> {
            claims.lock();
            ExternalLocation location = find(permit, LOCKED);
            if (!permit.action().force() && claims.isInUse(location.url(), null)) {
                throw inUse(location, ". Remove that first, or delete the location with force=true.");
            }
            database.sql("delete from external_locations where id = :id")
                    .bind("id", location.id())
                    .execute();
        });
    }

    private ExternalLocation find(Permit<?> permit, String query) {
        Securable location = permit.scope().get(Kind.EXTERNAL_LOCATION);
        return StorageRows.only(
                database.sql(query).bind("id", location.id()).list(ExternalLocationRepository::read), location);
    }

    private void save(ExternalLocation location) {
        try {
            database.sql(SAVE).bind("saved", location).execute();
        } catch (Violation e) {
            throw e.isOf("external_locations_url")
                    ? StorageClaims.overlapping(location.url())
                    : StorageRows.translate(e, Kind.EXTERNAL_LOCATION, location.name());
        }
    }

    private static CatalogException inUse(ExternalLocation location, String ending) {
        return ErrorKind.NOT_EMPTY.error("The external location " + Text.quote(location.name())
                + " covers a table, a dropped table's files or a storage root" + ending);
    }

    private static ExternalLocation read(ResultSet row) throws SQLException {
        return new ExternalLocation(
                row.getObject("id", UUID.class),
                new Name(row.getString("name")),
                row.getString("comment"),
                Location.parseRoot(row.getString("url")),
                row.getObject("credential_id") instanceof UUID id
                        ? new CredentialRef(id, row.getString("credential_name"))
                        : null,
                row.getString("owner"),
                Rows.created(row),
                Rows.updated(row));
    }
}
