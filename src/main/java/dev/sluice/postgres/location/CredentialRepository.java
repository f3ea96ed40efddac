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
final class CredentialRepository implements CredentialRegistry {
    private static final String BY_ID = "select * from storage_credentials where id = ?";
    private static final String LOCKED = BY_ID + " for update";
    private static final String PAGE = "select * from storage_credentials where name_key > ? order by name_key limit ?";

    private static final String SAVE = """
            insert into storage_credentials (
                id, name, name_key, comment, role_arn, external_id, owner, created_by, created_at, updated_by, updated_at)
            values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            on conflict (id) do update
            set name = excluded.name, name_key = excluded.name_key, comment = excluded.comment, role_arn = excluded.role_arn,
                owner = excluded.owner, updated_by = excluded.updated_by, updated_at = excluded.updated_at
            """;

    private final Sql sql;
    private final StorageScopes scopes;
    private final Grantees grantees;

    CredentialRepository(Sql sql, StorageScopes scopes, Grantees grantees) {
        this.sql = sql;
        this.scopes = scopes;
        this.grantees = grantees;
    }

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
        return scopes.listed(
                permit.scope(),
                sql.query(PAGE, CredentialRepository::read, afterKey, limit),
                found -> new Securable(
                        Kind.STORAGE_CREDENTIAL, found.id(), found.name().text(), found.owner()));
    }

    @Override
    public RoleCredential update(Permit<UpdateCredential> permit, UnaryOperator<RoleCredential> change) {
        return sql.transaction(() -> {
            grantees.lock();
            RoleCredential changed = change.apply(find(permit, LOCKED));
            grantees.admitOwner(changed.owner());
            save(changed);
            return changed;
        });
    }

    @Override
    public void delete(Permit<DeleteCredential> permit) {
        sql.run(() -> {
            // An external location that is being bound to the credential waits for this lock.
            RoleCredential credential = find(permit, LOCKED);
            if (permit.action().force()) {
                sql.update(
                        "update external_locations set credential_id = null where credential_id = ?", credential.id());
            } else if (sql.finds("select from external_locations where credential_id = ? limit 1", credential.id())) {
                throw ErrorKind.NOT_EMPTY.error("An external location uses the storage credential "
                        + Text.quote(credential.name()) + ". Give it another, or delete this one with force=true.");
            }
            sql.update("delete from storage_credentials where id = ?", credential.id());
        });
    }

    private RoleCredential find(Permit<?> permit, String query) {
        Securable credential = permit.scope().get(Kind.STORAGE_CREDENTIAL);
        return StorageRows.only(sql.query(query, CredentialRepository::read, credential.id()), credential);
    }

    private void save(RoleCredential credential) {
        try {
            sql.update(
                    SAVE,
                    credential.id(),
                    credential.name().text(),
                    credential.name().key(),
                    credential.comment(),
                    credential.role().arn().text(),
                    credential.role().externalId(),
                    credential.owner(),
                    credential.created().by(),
                    credential.created().at(),
                    credential.updated().by(),
                    credential.updated().at());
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
