package dev.sluice.catalog.events;

import dev.sluice.access.Authorizer.Question;
import dev.sluice.access.Caller;
import dev.sluice.access.DiscoveryAction.ReadEvents;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.catalog.Batches;
import dev.sluice.catalog.Redaction;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Lists events: all of them for an administrator or an auditor, and an object's own for whoever manages it. */
@Singleton
public record Events(Gate gate, EventStore store, EventJournal journal) {
    private static final ReadEvents ALL = new ReadEvents(Target.METASTORE, Kind.METASTORE);
    private static final Set<ErrorKind> MISSING = EnumSet.of(
            ErrorKind.NO_SUCH_CATALOG, ErrorKind.NO_SUCH_SCHEMA, ErrorKind.NO_SUCH_TABLE, ErrorKind.NOT_FOUND);

    /** Newest first. Only those who may read all events get those of earlier objects with the filter's name. */
    public Iterator<StoredEvent> list(Caller caller, EventFilter filter, StoredEvent.Position after) {
        Permit<ReadEvents> permit = admit(caller, filter);
        Scope scope = permit.scope();
        Scope metastore = new Scope(scope.principal(), scope.grants(), List.of(), null);
        boolean byName =
                !gate.visible(List.of(ALL), all -> new Question(all, metastore)).isEmpty();
        Redaction ofObject = Redaction.of(gate, permit);
        // Rights on an object say nothing of an earlier one with its name.
        Redaction ofOthers = Redaction.of(gate, Target.METASTORE, metastore);
        journal.flush();
        return Batches.<StoredEvent>all(last ->
                        store.list(permit, filter, byName, last == null ? after : last.position(), Batches.SIZE))
                .map(stored -> stored.redacted(stored.event().object().isWithin(scope.leaf()) ? ofObject : ofOthers))
                .iterator();
    }

    /** A warning if neither an object nor any event has the filter's name, so that a misspelling does not pass for an answer. */
    public Optional<String> doubtAboutObject(Caller caller, EventFilter filter) {
        String name = filter.object();
        if (name == null) {
            return Optional.empty();
        }
        Permit<ReadEvents> permit = admit(caller, filter);
        EventFilter ever = new EventFilter(null, null, null, filter.objectType(), name, 0, Long.MAX_VALUE);
        boolean isKnown = permit.action().kind() != Kind.METASTORE
                || !store.list(permit, ever, true, StoredEvent.Position.START, 1)
                        .isEmpty();
        return isKnown
                ? Optional.empty()
                : Optional.of("No event at all is about anything named " + Text.quote(name) + ". Check its spelling.");
    }

    /** A name that no object has now takes the right to read all events. */
    private Permit<ReadEvents> admit(Caller caller, EventFilter filter) {
        return CatalogException.unless(MISSING::contains, () -> gate.admit(caller, action(filter)))
                .orElseGet(() -> gate.admit(caller, ALL));
    }

    private static ReadEvents action(EventFilter filter) {
        String name = filter.object();
        if (name == null) {
            return ALL;
        }
        return switch (Objects.requireNonNullElse(filter.objectType(), EventObject.Type.TABLE)) {
            case CATALOG, SCHEMA, TABLE -> inCatalog(name.split("\\.", 3));
            case EXTERNAL_LOCATION -> new ReadEvents(new Target.ExternalLocationName(name), Kind.EXTERNAL_LOCATION);
            case STORAGE_CREDENTIAL -> new ReadEvents(new Target.CredentialName(name), Kind.STORAGE_CREDENTIAL);
            case METASTORE, PRINCIPAL, PATH -> ALL;
        };
    }

    private static ReadEvents inCatalog(String[] name) {
        return switch (name.length) {
            case 1 -> new ReadEvents(new Target.CatalogName(name[0]), Kind.CATALOG);
            case 2 -> new ReadEvents(new Target.SchemaName(name[0], name[1]), Kind.SCHEMA);
            default -> new ReadEvents(new Target.TableName(name[0], name[1], name[2]), Kind.TABLE);
        };
    }
}
