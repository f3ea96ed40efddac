package dev.sluice.console.table;

import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.table.Tables;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.form.Field;
import dev.sluice.console.form.Field.Option;
import dev.sluice.console.page.Pages;
import dev.sluice.export.Export;
import dev.sluice.export.ExportFormat;
import dev.sluice.export.ExportRequest;
import dev.sluice.export.Exports;
import dev.sluice.http.Routes;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.List;

@Path(Routes.CONSOLE + Routes.TABLE + "/exports")
public class ExportPages {
    private final Pages pages;
    private final Tables tables;
    private final Exports exports;

    ExportPages(Pages pages, Tables tables, Exports exports) {
        this.pages = pages;
        this.tables = tables;
        this.exports = exports;
    }

    @GET
    public Response list(@BeanParam TablePath path) {
        OpenedTable table = OpenedTable.of(pages, tables, path);
        return pages.page(table.place(), "table/exports")
                .rows(exports.list(pages.caller(), table.name()), null)
                .send();
    }

    @Path("/new")
    public Dialog create(@BeanParam TablePath path) {
        OpenedTable table = OpenedTable.of(pages, tables, path);
        return dialog(table, "/exports/new", "New export")
                .says(
                        "An export lets engines read the table by path. Whoever can read its files can read the table, whatever the grants say.")
                .asks(Field.text("name", "Name").mandatory())
                .asks(Field.select(
                        "format",
                        "Format",
                        List.of(
                                new Option("delta", "Plain Delta log: Polars, delta-rs"),
                                new Option("symlink", "Symlink manifests: Hive and Athena, for the portable profile"),
                                new Option("iceberg", "Iceberg metadata"))))
                .asks(Field.text("location", "Location")
                        .hint("An empty folder under an export root. Leave it empty for one beside the table."))
                .asks(Field.text("version", "Version").hint("Leave it empty to follow the table."))
                .on("Create export", form -> {
                    Name name = form.required("name", Name::new);
                    ExportRequest request = new ExportRequest(
                            form.required("format", ExportFormat::parse),
                            form.optional("location", Location::parse),
                            form.number("version", table.state().log().latest().version()));
                    exports.create(pages.caller(), TableId.active(table.state().id()), name, request);
                    return pages.done(listOf(table), "Created the export " + name + ".");
                });
    }

    @Path("/{export}/retry")
    public Dialog retry(@BeanParam TablePath path, @PathParam("export") String name) {
        OpenedTable table = OpenedTable.of(pages, tables, path);
        Export export = exports.get(pages.caller(), table.name(), name).export();
        Export.Plan plan = export.plan();
        return dialog(table, "/exports/new", "Retry the export " + export.name())
                .reliesOn(export.id())
                .says("The server tries the next version again now.")
                .on("Retry", form -> {
                    exports.create(
                            pages.caller(),
                            table.name(),
                            export.name(),
                            new ExportRequest(
                                    plan.format(), plan.beside() ? null : plan.location(), plan.pinnedVersion()));
                    return pages.done(listOf(table), "The export is queued.");
                });
    }

    @Path("/{export}/delete")
    public Dialog delete(@BeanParam TablePath path, @PathParam("export") String name) {
        OpenedTable table = OpenedTable.of(pages, tables, path);
        Export export = exports.get(pages.caller(), table.name(), name).export();
        return dialog(table, "/exports/delete", "Delete the export " + export.name() + "?")
                .reliesOn(export.id())
                .says("Its files in " + export.plan().location()
                        + " are deleted, and its readers will fail. The table stays as it is.")
                .destructive()
                .on("Delete export", form -> {
                    boolean isGone =
                            exports.delete(pages.caller(), table.name(), name).isEmpty();
                    return pages.done(listOf(table), isGone ? "Deleted the export." : "The export is being deleted.");
                });
    }

    private Dialog dialog(OpenedTable table, String offer, String title) {
        return new Dialog(pages, table.place(), offer, title).backTo(listOf(table));
    }

    private static String listOf(OpenedTable table) {
        return table.place().href() + "/exports";
    }
}
