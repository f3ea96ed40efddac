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
import dev.sluice.postgres.sql.Rows;
import dev.sluice.postgres.sql.Sql;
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
final class PostgresIdentities implements IdentityStore {
    private static final String INSERT = """
            insert into principals (name, groups, administrator, issuer, subject, created_by, created_at)
            values (?, ?::text[], ?, ?, ?, ?, ?) returning *
            """;
    private static final String UPDATE = """
            update principals
            set groups = coalesce(?::text[], groups), administrator = coalesce(?::boolean, administrator),
                disabled = coalesce(?::boolean, disabled)
            where name = ? returning *
            """;

    private final Sql sql;
    private final Grantees grantees;

    PostgresIdentities(Sql sql, Grantees grantees) {
        this.sql = sql;
        this.grantees = grantees;
    }

    @Override
    public Account insert(Permit<CreatePrincipal> permit, @Nullable Subject subject, Stamp stamp) {
        CreatePrincipal action = permit.action();
        String name = action.principal().name();
        String[] groups = Grantees.names(action.groups());
        try {
            return sql.transaction(() -> {
                grantees.lock();
                grantees.claimForPrincipal(name);
                grantees.admitGroups(groups);
                return sql.query(
                                INSERT,
                                PostgresIdentities::account,
                                name,
                                groups,
                                action.administrator(),
                                subject == null ? null : subject.issuer(),
                                subject == null ? null : subject.id(),
                                stamp.by(),
                                stamp.at())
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
        return sql.first(
                "select * from principals where name = ?",
                PostgresIdentities::account,
                key(permit.action().principal()));
    }

    @Override
    public List<Account> list(Permit<ListPrincipals> permit, String afterName, int limit) {
        return sql.query(
                "select * from principals where name > ? order by name limit ?",
                PostgresIdentities::account,
                afterName,
                limit);
    }

    @Override
    public Optional<Account> update(Permit<UpdatePrincipal> permit) {
        UpdatePrincipal action = permit.action();
        List<Grantee> newGroups = action.groups();
        String[] groups = newGroups == null ? null : Grantees.names(newGroups);
        return sql.transaction(() -> {
            if (groups != null) {
                grantees.lock();
                grantees.admitGroups(groups);
            }
            return sql.first(
                    UPDATE,
                    PostgresIdentities::account,
                    groups,
                    action.administrator(),
                    action.disabled(),
                    key(action.principal()));
        });
    }

    @Override
    public void insertToken(Permit<CreateToken> permit, AccessToken token, TokenHash hash) {
        sql.update(
                "insert into tokens (hash, id, principal, comment, expires_at, created_by, created_at) values (?, ?, ?, ?, ?, ?, ?)",
                hash.bytes(),
                token.id(),
                permit.action().principal(),
                token.comment(),
                token.expiresAt(),
                token.created().by(),
                token.created().at());
    }

    @Override
    public List<AccessToken> tokens(Permit<ListTokens> permit) {
        return sql.query(
                "select * from tokens where principal = ? order by created_at, id",
                row -> new AccessToken(
                        row.getObject("id", UUID.class),
                        row.getString("comment"),
                        row.getObject("expires_at", Long.class),
                        Rows.created(row)),
                permit.action().principal());
    }

    @Override
    public boolean deleteToken(Permit<RevokeToken> permit) {
        RevokeToken action = permit.action();
        return sql.update("delete from tokens where principal = ? and id = ?", action.principal(), action.tokenId())
                > 0;
    }

    @Override
    public byte[] signingSalt() {
        return sql.query("select salt from signing_salt", row -> row.getBytes(1))
                .get(0);
    }

    /** An impossible name, which PostgreSQL might not even take, matches nothing. */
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
