package dev.sluice.postgres.identity;

import dev.sluice.access.Grantee;
import dev.sluice.access.IdentityAction.CreatePrincipal;
import dev.sluice.access.IdentityAction.CreateToken;
import dev.sluice.access.IdentityAction.ListPrincipals;
import dev.sluice.access.IdentityAction.ListTokens;
import dev.sluice.access.IdentityAction.OnOneself;
import dev.sluice.access.IdentityAction.RevokeToken;
import dev.sluice.access.IdentityAction.UpdatePrincipal;
import dev.sluice.access.Permit;
import dev.sluice.access.TokenHash;
import dev.sluice.identity.AccessToken;
import dev.sluice.identity.Account;
import dev.sluice.identity.Account.Subject;
import dev.sluice.identity.IdentityStore;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Stamp;
import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.sql.Rows;
import dev.sluice.postgres.sql.SqlErrors.Violation;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Principals and their tokens. */
@Singleton
@DefaultBean
record PostgresIdentities(Database database, Grantees grantees) implements IdentityStore {
    private static final String INSERT = """
            insert into principals (name, groups, administrator, issuer, subject, created_by, created_at)
            values (:name, :groups::text[], :administrator, :issuer, :subject, :stamp.by, :stamp.at) returning *
            """;
    private static final String UPDATE = """
            update principals
            set groups = coalesce(:groups::text[], groups), administrator = coalesce(:action.administrator::boolean, administrator),
                disabled = coalesce(:action.disabled::boolean, disabled)
            where name = :name returning *
            """;

    @Override
    public Account insert(Permit<CreatePrincipal> permit, @Nullable Subject subject, Stamp stamp) {
        CreatePrincipal action = permit.action();
        String name = action.principal().name();
        String[] groups = Grantees.names(action.groups());
        try {
            return database.transaction(() -> {
                grantees.lock();
                grantees.claimForPrincipal(name);
                grantees.admitGroups(groups);
                return database.sql(INSERT)
                        .bind("name", name)
                        .bind("groups", groups)
                        .bind("administrator", action.administrator())
                        .bind("issuer", subject == null ? null : subject.issuer())
                        .bind("subject", subject == null ? null : subject.id())
                        .bind("stamp", stamp)
                        .list(PostgresIdentities::account)
                        .get(0);
            });
        } catch (Violation e) {
            throw e.isOf("principals_subject")
                    ? ErrorKind.ALREADY_EXISTS.error("Another principal already has that issuer and subject.")
                    : e;
        }
    }

    @Override
    public Optional<Account> find(Permit<? extends OnOneself> permit) {
        return database.sql("select * from principals where name = :name")
                .bind("name", key(permit.action().principal()))
                .first(PostgresIdentities::account);
    }

    @Override
    public List<Account> list(Permit<ListPrincipals> permit, String afterName, int limit) {
        return database.sql("select * from principals where name > :afterName order by name limit :limit")
                .bind("afterName", afterName)
                .bind("limit", limit)
                .list(PostgresIdentities::account);
    }

    @Override
    public Optional<Account> update(Permit<UpdatePrincipal> permit) {
        UpdatePrincipal action = permit.action();
        List<Grantee> newGroups = action.groups();
        String[] groups = newGroups == null ? null : Grantees.names(newGroups);
        return database.transaction(() -> {
            if (groups != null) {
                grantees.lock();
                grantees.admitGroups(groups);
            }
            return database.sql(UPDATE)
                    .bind("name", key(action.principal()))
                    .bind("groups", groups)
                    .bind("action", action)
                    .first(PostgresIdentities::account);
        });
    }

    @Override
    public void insertToken(Permit<CreateToken> permit, AccessToken token, TokenHash hash) {
        database.sql("""
                insert into tokens (hash, id, principal, comment, expires_at, created_by, created_at)
                values (:hash, :token.id, :principal, :token.comment, :token.expiresAt, :token.created.by, :token.created.at)
                """)
                .bind("hash", hash.bytes())
                .bind("token", token)
                .bind("principal", permit.action().principal())
                .execute();
    }

    @Override
    public List<AccessToken> tokens(Permit<ListTokens> permit) {
        return database.sql("select * from tokens where principal = :principal order by created_at, id")
                .bind("principal", permit.action().principal())
                .list(row -> new AccessToken(
                        row.getObject("id", UUID.class),
                        row.getString("comment"),
                        row.getObject("expires_at", Long.class),
                        Rows.created(row)));
    }

    @Override
    public boolean deleteToken(Permit<RevokeToken> permit) {
        return database.sql("delete from tokens where principal = :action.principal and id = :action.tokenId")
                .bind("action", permit.action())
                .changesRows();
    }

    @Override
    public byte[] signingSalt() {
        return database.sql("select salt from signing_salt")
                .list(row -> row.getBytes(1))
                .get(0);
    }

    /** An invalid name matches nothing. PostgreSQL might refuse it as a parameter. */
    private static String key(String name) {
        return Grantee.isValid(name) ? name : "";
    }

    private static Account account(ResultSet row) throws SQLException {
        String issuer = row.getString("issuer");
        return new Account(
                row.getString("name"),
                Rows.texts(row, "groups"),
                row.getBoolean("administrator"),
                row.getBoolean("disabled"),
                issuer == null ? null : new Subject(issuer, row.getString("subject")),
                Rows.texts(row, "outside_groups"),
                Rows.created(row));
    }
}
