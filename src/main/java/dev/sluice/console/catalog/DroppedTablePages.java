package dev.sluice.console.catalog;

import dev.sluice.access.Action;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.UpkeepAction;
import dev.sluice.catalog.Listed;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.form.Field;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Ids;
import dev.sluice.model.Name;
import dev.sluice.model.TableStatus;
import dev.sluice.retention.DroppedTables;
import dev.sluice.retention.Retention;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.Iterator;
import java.util.Spliterators;
import java.util.UUID;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

@Path(Links.DROPPED_TABLES)
public class DroppedTablePages {
    private final Pages pages;
    private final DroppedTables tables;

    DroppedTablePages(Pages pages, DroppedTables tables) {
        this.pages = pages;
        this.tables = tables;
    }

    public record Entry(
            Retention.Drop drop, long purgeTime, @Nullable String restoreHref) {}

    @GET
    public Response list() {
        return pages.page(pages.place("Dropped tables", Links.DROPPED_TABLES).build(), "dropped-tables")
                .listing(dropped(), Page.ROWS, table -> table.value().position(), this::entry)
                .send();
    }

    /** Its address keeps the listing's position, so that the table is soon found again. */
    @Path("/{id}/restore")
    public Dialog restore(@PathParam("id") String text) {
        UUID id = Ids.parse("The table's id", text);
        Listed<Retention.Drop> found = StreamSupport.stream(Spliterators.spliteratorUnknownSize(dropped(), 0), false)
                .filter(table -> table.value().tableId().equals(id))
                .findFirst()
                .orElseThrow(() -> ErrorKind.NO_SUCH_TABLE.error(
                        "There is no such dropped table. It may have been restored or purged."));
        Place place = pages.place("Dropped tables", Links.DROPPED_TABLES)
                .offerIf(isRestorable(found), "/restore")
                .build();
        // The table's schema may have been renamed since.
        String fullName = found.scope().find(Kind.SCHEMA).isPresent()
                ? found.scope().fullName(Kind.TABLE)
                : found.value().fullName();
        String[] former = fullName.split("\\.", -1);
        return new Dialog(pages, place, "/restore", "Restore " + found.value().fullName())
                .says("The table comes back with its history and its own grants.")
                .asks(Field.text("catalog", "Catalog").value(former[0]).mandatory())
                .asks(Field.text("schema", "Schema").value(former[1]).mandatory())
                .asks(Field.text("name", "Name").value(former[2]).mandatory())
                .on("Restore table", form -> {
                    Name catalog = form.required("catalog", Name::new);
                    Name schema = form.required("schema", Name::new);
                    TableName restored = tables.restore(
                            pages.caller(),
                            id,
                            new DroppedTables.Destination(catalog, schema, form.required("name", Name::new)));
                    return pages.done(Links.to(Kind.TABLE, restored.toString()), "Restored " + restored + ".");
                });
    }

    private Iterator<Listed<Retention.Drop>> dropped() {
        return tables.list(
                pages.caller(),
                pages.query(Page.AFTER, Retention.Position::parse).orElse(Retention.Position.START));
    }

    private Entry entry(Listed<Retention.Drop> table) {
        String restore = Links.DROPPED_TABLES + "/" + table.value().tableId() + "/restore?" + Page.AFTER + "="
                + Links.escaped(pages.query(Page.AFTER));
        return new Entry(table.value(), tables.purgeTime(table.value()), isRestorable(table) ? restore : null);
    }

    private boolean isRestorable(Listed<Retention.Drop> table) {
        Scope scope = table.scope();
        Action restore = new UpkeepAction.RestoreTable(new TableId(table.value().tableId(), TableStatus.DROPPED));
        if (scope.find(Kind.SCHEMA).isEmpty()) {
            return pages.allows(restore, scope);
        }
        SchemaName schema = new SchemaName(
                scope.get(Kind.CATALOG).name(), scope.get(Kind.SCHEMA).name());
        return pages.allows(restore, scope)
                && pages.allows(
                        new UpkeepAction.ReceiveTable(
                                schema, new Name(scope.leaf().name())),
                        scope);
    }
}
