package dev.sluice.postgres.identity;

import dev.sluice.access.Caller;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import dev.sluice.postgres.sql.Sql;
import jakarta.inject.Singleton;
import java.time.Clock;

/** Keeps the principals of outside issuers in step with their tokens. Most requests need none of this. */
@Singleton
public final class OutsidePrincipals {
    private final Sql sql;
    private final Grantees grantees;
    private final Clock clock;

    OutsidePrincipals(Sql sql, Grantees grantees, Clock clock) {
        this.sql = sql;
        this.grantees = grantees;
        this.clock = clock;
    }

    /** A first request makes the principal. It never takes over a name, whatever its token claims. */
    void enrol(Caller.Outside caller) {
        try {
            sql.run(() -> {
                grantees.lock();
                if (!sql.finds(
                        "select from principals where issuer = ? and subject = ?", caller.issuer(), caller.subject())) {
                    grantees.claimForPrincipal(caller.name());
                    sql.update(
                            "insert into principals (name, issuer, subject, created_by, created_at) values (?, ?, ?, ?, ?)",
                            caller.name(),
                            caller.issuer(),
                            caller.subject(),
                            caller.name(),
                            clock.millis());
                }
            });
        } catch (CatalogException e) {
            if (e.kind() != ErrorKind.ALREADY_EXISTS) {
                throw e;
            }
            throw ErrorKind.UNAUTHENTICATED.error(
                    "The token's subject " + Text.quote(caller.subject()) + " is new here, and its name is taken. "
                            + e.getMessage()
                            + " An administrator can create a principal of another name for this issuer and subject.",
                    e);
        }
    }

    void rememberGroups(Caller.Outside caller) {
        sql.update(
                "update principals set outside_groups = ?::text[] where issuer = ? and subject = ?",
                caller.groups().toArray(String[]::new),
                caller.issuer(),
                caller.subject());
    }
}
