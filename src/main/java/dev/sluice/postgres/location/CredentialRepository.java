package dev.sluice.postgres.location;

import dev.sluice.access.Permit;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.StorageAction.CreateCredential;
import dev.sluice.access.StorageAction.DeleteCredential;
import dev.sluice.access.StorageAction.ListStorage;
import dev.sluice.access.StorageAction.ReadCredential;
import dev.sluice.access.StorageAction.UpdateCredential;
import dev.sluice.catalog.Listed;
import dev.sluice.catalog.location.CredentialRegistry;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Name;
import dev.sluice.model.Role;
import dev.sluice.model.RoleArn;
import dev.sluice.model.RoleCredential;
import dev.sluice.model.Text;
import dev.sluice.postgres.catalog.CallerQueries;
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
record CredentialRepository(Database database, CallerQueries callers, Grantees grantees) implements CredentialRegistry {
    private static final String BY_ID = "select * from storage_credentials where id = :id";
    private static final String LOCKED = BY_ID + " for update";
    private static final String PAGE =
            "select * from storage_credentials where name_key > :afterKey order by name_key limit :limit";

    private static final String SAVE = """
            insert into storage_credentials (
                id, name, name_key, comment, role_arn, external_id, owner, created_by, created_at, updated_by, updated_at)
            values (:saved.id, :saved.name.text, :saved.name.key, :saved.comment, :saved.role.arn.text, :saved.role.externalId,
                    :saved.owner, :saved.created.by, :saved.created.at, :saved.updated.by, :saved.updated.at)
            on conflict (id) do update
            set name = excluded.name, name_key = excluded.name_key, comment = excluded.comment, role_arn = excluded.role_arn,
                owner = excluded.owner, updated_by = excluded.updated_by, updated_at = excluded.updated_at
            """;

    @Override
    public void insert(Permit<CreateCredential> permit, RoleCredential credential) {
        save(credential);
    }

    @Override
    public RoleCredential describe(Permit<ReadCredential> permit) {
        return find(permit, BY_ID);
    }

    @Override
    public List<Listed<RoleCredential>> list(Permit<ListStorage> permit, String afterKey, int limit) {
        return callers.listed(
                permit.scope(),
                database.sql(PAGE)
                        .bind("afterKey", afterKey)
                        .bind("limit", limit)
                        .list(CredentialRepository::read),
                found -> new Securable(
                        Kind.STORAGE_CREDENTIAL, found.id(), found.name().text(), found.owner()));
    }

    @Override
    public RoleCredential update(Permit<UpdateCredential> permit, UnaryOperator<RoleCredential> change) {
        return database.transaction(() -> {
            grantees.lock();
            RoleCredential changed = change.apply(find(permit, LOCKED));
            grantees.admitOwner(changed.owner());
            save(changed);
            return changed;
        });
    }

    @Override
    public void delete(Permit<DeleteCredential> permit) {
        database.run(() -> {
            // An external location that is being bound to the credential waits for this lock.
            RoleCredential credential = find(permit, LOCKED);
            if (permit.action().force()) {
                database.sql("update external_locations set credential_id = null where credential_id = :id")
                        .bind("id", credential.id())
                        .execute();
            } else if (database.sql("select from external_locations where credential_id = :id limit 1")
                    .bind("id", credential.id())
                    .hasRows()) {
                throw ErrorKind.NOT_EMPTY.error("An external location uses the storage credential "
                        + Text.quote(credential.name()) + ". Give it another, or delete this one with force=true.");
            }
            database.sql("delete from storage_credentials where id = :id")
                    .bind("id", credential.id())
                    .execute();
        });
    }

    private RoleCredential find(Permit<?> permit, String query) {
        Securable credential = permit.scope().get(Kind.STORAGE_CREDENTIAL);
        return StorageRows.only(
                database.sql(query).bind("id", credential.id()).list(CredentialRepository::read), credential);
    }

    private void save(RoleCredential credential) {
        try {
            database.sql(SAVE).bind("saved", credential).execute();
        } catch (Violation e) {
            throw StorageRows.translate(e, Kind.STORAGE_CREDENTIAL, credential.name());
        }
    }

    private static RoleCredential read(ResultSet row) throws SQLException {
        return new RoleCredential(
                row.getObject("id", UUID.class),
                new Name(row.getString("name")),
                row.getString("comment"),
                new Role(new RoleArn(row.getString("role_arn")), row.getString("external_id")),
                row.getString("owner"),
                Rows.created(row),
                Rows.updated(row));
    }
}
