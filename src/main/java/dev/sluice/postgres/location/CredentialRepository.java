package dev.sluice.postgres.location;

import dev.sluice.access.Permit;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.StorageAction;
import dev.sluice.access.StorageAction.CreateCredential;
import dev.sluice.access.StorageAction.DeleteCredential;
import dev.sluice.access.StorageAction.ListStorage;
import dev.sluice.access.StorageAction.UpdateCredential;
import dev.sluice.catalog.Listed;
import dev.sluice.catalog.events.EditEvents;
import dev.sluice.catalog.events.Event;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.catalog.events.EventType;
import dev.sluice.catalog.location.CredentialRegistry;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.NamedCredential;
import dev.sluice.model.Text;
import dev.sluice.postgres.catalog.CallerQueries;
import dev.sluice.postgres.events.EventWriter;
import dev.sluice.postgres.identity.Grantees;
import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.sql.SecurableRepository;
import dev.sluice.postgres.sql.SqlErrors.Violation;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

@Singleton
public class CredentialRepository implements CredentialRegistry, SecurableRepository<CredentialRow> {
    private final Database database;
    private final CallerQueries callers;
    private final Grantees grantees;
    private final ExternalLocationRepository locations;
    private final EventWriter events;

    CredentialRepository(
            Database database,
            CallerQueries callers,
            Grantees grantees,
            ExternalLocationRepository locations,
            EventWriter events) {
        this.database = database;
        this.callers = callers;
        this.grantees = grantees;
        this.locations = locations;
        this.events = events;
    }

    @Override
    public void insert(Permit<CreateCredential> permit, NamedCredential credential) {
        EventObject created =
                EventObject.childOf(permit.scope(), Kind.STORAGE_CREDENTIAL, credential.id(), credential.name());
        Event event = Event.of(EventType.CREATE, permit, created);
        for (Map.Entry<String, String> field : credential.identity().fields().entrySet()) {
            event = event.with(detailName(field.getKey()), field.getValue());
        }
        events.with(event, () -> save(new CredentialRow(), credential));
    }

    @Override
    public NamedCredential describe(Permit<? extends StorageAction> permit) {
        return database.transaction(
                () -> read(permit.scope().get(Kind.STORAGE_CREDENTIAL)).toCredential());
    }

    @Override
    public List<Listed<NamedCredential>> list(Permit<ListStorage> permit, String afterKey, int limit) {
        return callers.listed(
                permit.scope(),
                database.transaction(() ->
                        after(afterKey, limit).map(CredentialRow::toCredential).toList()),
                found -> new Securable(
                        Kind.STORAGE_CREDENTIAL, found.id(), found.name().text(), found.owner()));
    }

    @Override
    public NamedCredential update(Permit<UpdateCredential> permit, UnaryOperator<NamedCredential> change) {
        return database.transaction(() -> {
            grantees.lock();
            CredentialRow row = locked(permit.scope().get(Kind.STORAGE_CREDENTIAL));
            NamedCredential current = row.toCredential();
            NamedCredential changed = change.apply(current);
            EditEvents edits = new EditEvents(permit)
                    .name(current.name(), changed.name())
                    .owner(current.owner(), changed.owner())
                    .field("comment", current.comment(), changed.comment());
            changed.identity()
                    .fields()
                    .forEach((field, value) ->
                            edits.value(detailName(field), current.identity().field(field), value));
            events.add(edits.toList());
            grantees.admitOwner(changed.owner());
            save(row, changed);
            return changed;
        });
    }

    @Override
    public void delete(Permit<DeleteCredential> permit) {
        Securable credential = permit.scope().get(Kind.STORAGE_CREDENTIAL);
        events.with(Event.of(EventType.DROP, permit), () -> {
            // An external location that is being bound to the credential waits for this lock, but not for Hibernate's.
            database.sql("select from storage_credentials where id = :id for update")
                    .bind("id", credential.id())
                    .execute();
            if (permit.action().force()) {
                locations.update("credentialId = null where credentialId = ?1", credential.id());
            } else if (locations.count("credentialId", credential.id()) > 0) {
                throw ErrorKind.NOT_EMPTY.error("An external location uses the storage credential "
                        + Text.quote(credential.name()) + ". Give it another, or delete this one with force=true.");
            }
            delete(read(credential));
        });
    }

    private static String detailName(String field) {
        return field.replace('_', '-');
    }

    private void save(CredentialRow row, NamedCredential credential) {
        try {
            database.run(() -> persistAndFlush(row.assign(credential)));
        } catch (Violation e) {
            throw e.isOf("storage_credentials_name")
                    ? ErrorKind.ALREADY_EXISTS.error(
                            "The storage credential " + Text.quote(credential.name()) + " already exists.")
                    : e;
        }
    }
}
