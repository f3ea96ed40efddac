package dev.sluice.catalog.events;

import dev.sluice.access.Action;
import dev.sluice.access.Audit;
import dev.sluice.access.Audit.Outcome;
import dev.sluice.access.DeltaAction;
import dev.sluice.access.Scope;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.TableState;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Turns what the gate denies, and what checks and hooks refuse, into events. */
@Singleton
public record RefusalEvents(EventJournal journal) {
    /** The same audit, whose denials are also events. */
    public Audit besides(Audit audit) {
        return new Audit() {
            @Override
            public void decided(Action action, Scope scope, Outcome outcome, @Nullable String reason) {
                if (outcome == Outcome.DENIED && !isReadersProbe(action, scope)) {
                    journal.note(Attempts.of(
                                    scope.principal().name(),
                                    action,
                                    EventObject.of(action.target(), scope),
                                    scope.table())
                            .ended(EventOutcome.DENIED, reason));
                }
                audit.decided(action, scope, outcome, reason);
            }

            @Override
            public void turnedAway(String action, String object, Outcome outcome, String reason) {
                journal.note(Event.of(EventType.REQUEST, (String) null, EventObject.METASTORE)
                        .ended(EventOutcome.DENIED, reason));
                audit.turnedAway(action, object, outcome, reason);
            }

            @Override
            public void turnedAwayDisabled(String principal, Action action, String reason) {
                journal.note(Attempts.of(principal, action, EventObject.unresolved(action.target()), null)
                        .ended(EventOutcome.DENIED, reason));
                audit.turnedAwayDisabled(principal, action, reason);
            }
        };
    }

    /** Ignores a failure of the server, whose outcome is unknown, and a denial, which the gate has already reported. */
    public void refused(
            EventType type, Scope scope, TableState table, @Nullable StagedCommit commit, CatalogException failure) {
        Event tried = Event.of(type, scope.principal().name(), EventObject.table(scope, table));
        ErrorKind kind = failure.kind();
        if (kind == ErrorKind.VERSION_CONFLICT || kind == ErrorKind.REQUIREMENT_CONFLICT) {
            // Without the version, the lost races of a busy table count as repeats.
            journal.note(tried.ended(EventOutcome.CONFLICT, null));
        } else if (kind.isRefusal() && kind != ErrorKind.PERMISSION_DENIED) {
            journal.note(tried.atVersion(commit == null ? null : commit.version())
                    .ended(EventOutcome.REFUSED, failure.getMessage()));
        }
    }

    /** Spark asks for a credential to write before every read, and falls back on one to read. */
    private static boolean isReadersProbe(Action action, Scope scope) {
        Action fallBack = null;
        if (action instanceof DeltaAction.VendTableCredential vend && vend.operation() != StorageOperation.READ) {
            fallBack = new DeltaAction.VendTableCredential(vend.target(), StorageOperation.READ);
        } else if (action instanceof DeltaAction.VendPathCredential vend && vend.operation() != StorageOperation.READ) {
            fallBack = new DeltaAction.VendPathCredential(vend.target(), StorageOperation.READ);
        }
        return fallBack != null && fallBack.rule().lacking(scope).isEmpty();
    }
}
