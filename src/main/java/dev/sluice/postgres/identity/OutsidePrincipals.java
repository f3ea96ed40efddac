package dev.sluice.postgres.identity;

import dev.sluice.access.Caller;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import dev.sluice.postgres.sql.Database;
import jakarta.inject.Singleton;
import java.time.Clock;

/** Keeps the principals of outside issuers in step with their tokens. Most requests need none of this. */
@Singleton
public record OutsidePrincipals(Database database, Grantees grantees, Clock clock) {
    /** Creates the principal at its first request. A name that is in use is refused, whatever the token claims. */
    public void enrol(Caller.Outside caller) {
        try {
            database.run(() -> {
                grantees.lock();
                if (!database.sql("select from principals where issuer = :caller.issuer and subject = :caller.subject")
                        .bind("caller", caller)
                        .hasRows()) {
                    grantees.claimForPrincipal(caller.name());
                    database.sql("""
                            insert into principals (name, issuer, subject, created_by, created_at)
                            values (:caller.name, :caller.issuer, :caller.subject, :caller.name, :now)
                            """)
                            .bind("caller", caller)
                            .bind("now", clock.millis())
                            .execute();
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

    public void rememberGroups(Caller.Outside caller) {
        database.sql("""
                update principals set outside_groups = :caller.groups::text[]
                where issuer = :caller.issuer and subject = :caller.subject
                """).bind("caller", caller).execute();
    }
}
