package dev.sluice.postgres.identity;

import dev.sluice.access.Caller;
import dev.sluice.catalog.events.Event;
import dev.sluice.catalog.events.EventJournal;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.catalog.events.EventType;
import dev.sluice.identity.Account.Subject;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Stamp;
import dev.sluice.model.Text;
import dev.sluice.postgres.events.EventWriter;
import dev.sluice.postgres.sql.Database;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the principals of outside issuers in step with their tokens. Most requests need none of this. */
@Singleton
public record OutsidePrincipals(
        Database database, Grantees grantees, EventWriter events, EventJournal journal, Clock clock) {
    private static final int MAX_GROUPS_IN_EVENT = 50;

    /** Creates the principal at its first request. A name that is in use is refused, whatever the token claims. */
    public void enrol(Caller.Outside caller) {
        try {
            database.run(() -> {
                grantees.lock();
                if (find(caller).isEmpty()) {
                    grantees.claimForPrincipal(caller.name());
                    Subject subject = new Subject(caller.issuer(), caller.subject());
                    PrincipalRow row =
                            PrincipalRow.of(caller.name(), subject, new Stamp(caller.name(), clock.millis()));
                    row.outsideGroups = caller.groups().toArray(String[]::new);
                    row.persist();
                    events.add(event(EventType.CREATE, row.name)
                            .with("issuer", caller.issuer())
                            .with("issuer-groups", onlyIn(caller.groups(), List.of())));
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

    /** The event goes through the journal, because a caller with two tokens can change its groups with every request. */
    public void rememberGroups(Caller.Outside caller) {
        database.transaction(() -> find(caller).flatMap(row -> regroup(row, caller.groups())))
                .ifPresent(journal::note);
    }

    private static Optional<Event> regroup(PrincipalRow row, List<String> groups) {
        List<String> before = List.of(row.outsideGroups);
        if (before.equals(groups)) {
            return Optional.empty();
        }
        row.outsideGroups = groups.toArray(String[]::new);
        return Optional.of(event(EventType.UPDATE, row.name)
                .with("issuer-groups-added", onlyIn(groups, before))
                .with("issuer-groups-removed", onlyIn(before, groups)));
    }

    private static @Nullable List<String> onlyIn(List<String> groups, List<String> others) {
        Set<String> excluded = Set.copyOf(others);
        List<String> found = groups.stream()
                .filter(group -> !excluded.contains(group))
                .limit(MAX_GROUPS_IN_EVENT)
                .toList();
        return found.isEmpty() ? null : found;
    }

    private static Event event(EventType type, String principal) {
        return Event.of(type, principal, EventObject.named(EventObject.Type.PRINCIPAL, principal));
    }

    private static Optional<PrincipalRow> find(Caller.Outside caller) {
        return PrincipalRow.find("issuer = ?1 and subject = ?2", caller.issuer(), caller.subject())
                .firstResultOptional();
    }
}
