package dev.sluice.console.catalog;

import dev.sluice.access.DeltaAction;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.catalog.table.ScopedTable;
import dev.sluice.catalog.table.Tables;
import dev.sluice.console.admin.AccessPages;
import dev.sluice.console.admin.EventPages;
import dev.sluice.console.catalog.NamespaceDialogs.Opened;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.page.Formats;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.http.Routes;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path(Routes.CONSOLE + Routes.SCHEMA)
public class SchemaPages {
    private final Pages pages;
    private final Tables tables;
    private final NamespaceDialogs dialogs;
    private final NewTableDialogs newTables;
    private final AccessPages.Factory access;
    private final EventPages events;

    SchemaPages(
            Pages pages,
            Tables tables,
            NamespaceDialogs dialogs,
            NewTableDialogs newTables,
            AccessPages.Factory access,
            EventPages events) {
        this.pages = pages;
        this.tables = tables;
        this.dialogs = dialogs;
        this.newTables = newTables;
        this.access = access;
        this.events = events;
    }

    public record Params(
            @PathParam("catalog") String catalog,
            @PathParam("schema") String schema) {
        SchemaName name() {
            return new SchemaName(catalog, schema);
        }
    }

    @GET
    public Response show(@BeanParam Params schema) {
        Opened opened = open(schema);
        return pages.page(opened.place(), "namespaces")
                .with("child", "table")
                .with("namespace", opened.namespace())
                .listing(
                        tables.list(pages.caller(), schema.name(), Text.fold(pages.query(Page.AFTER))),
                        2 * Page.ROWS,
                        found -> found.table().name().key(),
                        SchemaPages::row)
                .send();
    }

    @Path("/new-table")
    public Dialog newTable(@BeanParam Params schema) {
        return newTables.managed(open(schema).place(), schema.name());
    }

    @Path("/register-table")
    public Dialog registerTable(@BeanParam Params schema) {
        return newTables.external(open(schema).place(), schema.name());
    }

    @Path("/edit")
    public Dialog edit(@BeanParam Params schema) {
        return dialogs.edit(open(schema));
    }

    @Path("/property")
    public Dialog setProperty(@BeanParam Params schema) {
        return dialogs.setProperty(open(schema));
    }

    @Path("/drop")
    public Dialog drop(@BeanParam Params schema) {
        return dialogs.drop(open(schema));
    }

    @Path("/access")
    public AccessPages access(@BeanParam Params schema) {
        return access.of(open(schema).place(), schema.name());
    }

    @GET
    @Path("/events")
    public Response events(@BeanParam Params schema) {
        return events.of(open(schema).place());
    }

    private Opened open(Params params) {
        SchemaName schema = params.name();
        return dialogs.open(
                schema,
                place -> place.tab("Tables", "", new DeltaAction.ListTables(schema))
                        .button(
                                "New table",
                                "/new-table",
                                new DeltaAction.CreateStaging(schema, NamespaceDialogs.ANY_NAME))
                        .button(
                                "Register a table",
                                "/register-table",
                                new DeltaAction.CreateTable(schema, NamespaceDialogs.ANY_NAME)));
    }

    private static Row row(ScopedTable found) {
        TableState table = found.table();
        return Row.of(
                found.scope(),
                table.metadata().comment(),
                Formats.words(table.storage().type()),
                table.updated());
    }
}
