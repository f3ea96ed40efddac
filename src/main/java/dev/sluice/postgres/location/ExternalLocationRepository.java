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
import dev.sluice.postgres.catalog.StorageClaims;
import dev.sluice.postgres.catalog.StorageScopes;
import dev.sluice.postgres.identity.Grantees;
import dev.sluice.postgres.sql.Rows;
import dev.sluice.postgres.sql.Sql;
import dev.sluice.postgres.sql.SqlErrors.Violation;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;

@Singleton
final class ExternalLocationRepository implements LocationRegistry {
    private static final String SELECT =
            "select l.*, k.name as credential_name from external_locations l left join storage_credentials k on k.id = l.credential_id ";

    private static final String BY_ID = SELECT + "where l.id = ?";
    private static final String LOCKED = BY_ID + " for update of l";
    private static final String PAGE = SELECT + "where l.name_key > ? order by l.name_key limit ?";

    private static final String SAVE = """
            insert into external_locations (
                id, name, name_key, comment, url, credential_id, owner, created_by, created_at, updated_by, updated_at)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            on conflict (id) do update
            set name = excluded.name, name_key = excluded.name_key, comment = excluded.comment, url = excluded.url,
                credential_id = excluded.credential_id, owner = excluded.owner,
                updated_by = excluded.updated_by, updated_at = excluded.updated_at
            """;

    private final Sql sql;
    private final StorageScopes scopes;
    private final Grantees grantees;
    private final StorageClaims claims;

    ExternalLocationRepository(Sql sql, StorageScopes scopes, Grantees grantees, StorageClaims claims) {
        this.sql = sql;
        this.scopes = scopes;
        this.grantees = grantees;
        this.claims = claims;
    }

    @Override
    public boolean anyBelow(Permit<UseExportRoot> permit) {
        return sql.finds(
                "select from external_locations where starts_with(url, ?) limit 1",
                permit.action().target().location().prefix());
    }

    @Override
    public void insert(Permit<BindExternalLocation> permit, ExternalLocation location) {
        sql.run(() -> {
            claims.lock();
            // Saved first: a repeated create collides on both counts, and clients branch on the name.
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
        return scopes.listed(
                permit.scope(),
                sql.query(PAGE, ExternalLocationRepository::read, afterKey, limit),
                found -> new Securable(
                        Kind.EXTERNAL_LOCATION, found.id(), found.name().text(), found.owner()));
    }

    @Override
    public ExternalLocation update(Permit<UpdateExternalLocation> permit, UnaryOperator<ExternalLocation> change) {
        return sql.transaction(() -> {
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
        sql.run(() -> {
            claims.lock();
            ExternalLocation location = find(permit, LOCKED);
            if (!permit.action().force() && claims.isInUse(location.url(), null)) {
                throw inUse(location, ". Remove that first, or delete the location with force=true.");
            }
            sql.update("delete from external_locations where id = ?", location.id());
        });
    }

    private ExternalLocation find(Permit<?> permit, String query) {
        Securable location = permit.scope().get(Kind.EXTERNAL_LOCATION);
        return StorageRows.only(sql.query(query, ExternalLocationRepository::read, location.id()), location);
    }

    private void save(ExternalLocation location) {
        CredentialRef credential = location.credential();
        try {
            sql.update(
                    SAVE,
                    location.id(),
                    location.name().text(),
                    location.name().key(),
                    location.comment(),
                    location.url().toString(),
                    credential == null ? null : credential.id(),
                    location.owner(),
                    location.created().by(),
                    location.created().at(),
                    location.updated().by(),
                    location.updated().at());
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
