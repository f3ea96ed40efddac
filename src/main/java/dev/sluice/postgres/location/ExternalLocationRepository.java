package dev.sluice.postgres.location;

import dev.sluice.access.Permit;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.StorageAction;
import dev.sluice.access.StorageAction.BindExternalLocation;
import dev.sluice.access.StorageAction.DeleteExternalLocation;
import dev.sluice.access.StorageAction.ListStorage;
import dev.sluice.access.StorageAction.UpdateExternalLocation;
import dev.sluice.access.StorageAction.UseExportRoot;
import dev.sluice.catalog.Listed;
import dev.sluice.catalog.events.EditEvents;
import dev.sluice.catalog.events.Event;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.catalog.events.EventType;
import dev.sluice.catalog.location.LocationRegistry;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.ExternalLocation;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import dev.sluice.postgres.catalog.CallerQueries;
import dev.sluice.postgres.catalog.StorageClaims;
import dev.sluice.postgres.events.EventWriter;
import dev.sluice.postgres.identity.Grantees;
import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.sql.SecurableRepository;
import dev.sluice.postgres.sql.SqlErrors.Violation;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.UnaryOperator;

@Singleton
public class ExternalLocationRepository implements LocationRegistry, SecurableRepository<ExternalLocationRow> {
    private final Database database;
    private final CallerQueries callers;
    private final Grantees grantees;
    private final StorageClaims claims;
    private final EventWriter events;

    ExternalLocationRepository(
            Database database, CallerQueries callers, Grantees grantees, StorageClaims claims, EventWriter events) {
        this.database = database;
        this.callers = callers;
        this.grantees = grantees;
        this.claims = claims;
        this.events = events;
    }

    @Override
    public boolean anyBelow(Permit<UseExportRoot> permit) {
        return database.sql("select from external_locations where starts_with(url, :root.prefix) limit 1")
                .bind("root", permit.action().target().location())
                .hasRows();
    }

    @Override
    public void insert(Permit<BindExternalLocation> permit, ExternalLocation location) {
        Event created = Event.of(
                        EventType.CREATE,
                        permit,
                        EventObject.childOf(permit.scope(), Kind.EXTERNAL_LOCATION, location.id(), location.name()))
                .with("url", location.url().toString())
                .with("credential", location.credentialName());
        events.with(created, () -> {
            claims.lock();
            // Saved first: a repeated create conflicts in name and URL, and clients expect the error about the name.
            save(new ExternalLocationRow(), location);
            claims.requireRoomFor(location);
        });
    }

    @Override
    public ExternalLocation describe(Permit<? extends StorageAction> permit) {
        return database.transaction(
                () -> read(permit.scope().get(Kind.EXTERNAL_LOCATION)).toLocation());
    }

    @Override
    public List<Listed<ExternalLocation>> list(Permit<ListStorage> permit, String afterKey, int limit) {
        return callers.listed(
                permit.scope(),
                database.transaction(() -> after(afterKey, limit)
                        .map(ExternalLocationRow::toLocation)
                        .toList()),
                found -> new Securable(
                        Kind.EXTERNAL_LOCATION, found.id(), found.name().text(), found.owner()));
    }

    @Override
    public ExternalLocation update(Permit<UpdateExternalLocation> permit, UnaryOperator<ExternalLocation> change) {
        return database.transaction(() -> {
            claims.lock();
            grantees.lock();
            ExternalLocationRow row = locked(permit.scope().get(Kind.EXTERNAL_LOCATION));
            ExternalLocation current = row.toLocation();
            ExternalLocation changed = change.apply(current);
            if (!changed.url().equals(current.url())) {
                claims.requireRoomFor(changed);
                if (claims.isInUse(current.url(), changed.url())) {
                    throw inUse(row, " that the new URL would not.");
                }
            }
            events.add(new EditEvents(permit)
                    .name(current.name(), changed.name())
                    .owner(current.owner(), changed.owner())
                    .field("comment", current.comment(), changed.comment())
                    .value("url", current.url(), changed.url())
                    .value("credential", current.credentialName(), changed.credentialName())
                    .toList());
            grantees.admitOwner(changed.owner());
            save(row, changed);
            return changed;
        });
    }

    @Override
    public boolean delete(Permit<DeleteExternalLocation> permit, Location seenUrl) {
        return events.ifChanged(Event.of(EventType.DROP, permit), () -> {
            claims.lock();
            ExternalLocationRow row = locked(permit.scope().get(Kind.EXTERNAL_LOCATION));
            if (!row.toLocation().url().equals(seenUrl)) {
                return false;
            }
            if (!permit.action().force() && claims.isInUse(seenUrl, null)) {
                throw inUse(row, ". Remove that first, or delete the location with force=true.");
            }
            delete(row);
            return true;
        });
    }

    private void save(ExternalLocationRow row, ExternalLocation location) {
        try {
            database.run(() -> persistAndFlush(row.assign(location)));
        } catch (Violation e) {
            throw switch (e.constraint()) {
                case "external_locations_url" -> StorageClaims.overlapping(location.url());
                case "external_locations_name" ->
                    ErrorKind.ALREADY_EXISTS.error(
                            "The external location " + Text.quote(location.name()) + " already exists.");
                case "external_locations_credential" ->
                    ErrorKind.NOT_FOUND.error("The storage credential has just been deleted.");
                default -> e;
            };
        }
    }

    private static CatalogException inUse(ExternalLocationRow location, String ending) {
        return ErrorKind.NOT_EMPTY.error("The external location " + Text.quote(location.name)
                + " covers a table, a dropped table's files or a storage root" + ending);
    }
}
