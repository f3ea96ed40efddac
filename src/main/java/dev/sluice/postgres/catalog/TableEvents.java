package dev.sluice.postgres.catalog;

import dev.sluice.access.Permit;
import dev.sluice.catalog.TableDrop;
import dev.sluice.catalog.events.EditEvents;
import dev.sluice.catalog.events.Event;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.catalog.events.EventType;
import dev.sluice.model.TableChange;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableState;
import java.util.List;
import java.util.Objects;

/** The events of the changes to a table that are not commits. */
final class TableEvents {
    private TableEvents() {}

    static Event created(Permit<?> permit, TableState table) {
        return Event.of(EventType.CREATE, permit, EventObject.table(permit.scope(), table))
                .with("table-type", table.storage().type())
                .with("location", Objects.toString(table.storage().location(), null));
    }

    static List<Event> edited(Permit<?> permit, TableChange change) {
        TableMetadata before = change.before().metadata();
        TableMetadata after = change.after().metadata();
        return new EditEvents(permit)
                .name(change.before().name(), change.after().name())
                .field("columns", before.columns(), after.columns())
                .field("partition-columns", before.partitionColumns(), after.partitionColumns())
                .field("comment", before.comment(), after.comment())
                .properties(before.properties(), after.properties())
                .field("protocol", before.protocol(), after.protocol())
                .field("domain-metadata", before.domains(), after.domains())
                .toList();
    }

    /** The permit is for the table, or for the catalog or schema that takes it along. */
    static Event dropped(Permit<?> permit, TableDrop drop) {
        return Event.of(
                EventType.DROP,
                permit,
                EventObject.in(permit.scope(), EventObject.Type.TABLE, drop.tableId(), drop.fullName()));
    }
}
