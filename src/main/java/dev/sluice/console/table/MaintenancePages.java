package dev.sluice.console.table;

import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.table.Tables;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.form.Field;
import dev.sluice.console.page.Formats;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.http.Routes;
import dev.sluice.log.read.TableProperties;
import dev.sluice.maintenance.Runs;
import dev.sluice.maintenance.run.Run;
import dev.sluice.maintenance.run.RunRequest;
import dev.sluice.model.MaintenanceOperation;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.List;

@Path(Routes.CONSOLE + Routes.TABLE + "/maintenance")
public class MaintenancePages {
    private static final long MAX_RETENTION_DAYS = 36_500;

    private final Pages pages;
    private final Tables tables;
    private final Runs runs;

    MaintenancePages(Pages pages, Tables tables, Runs runs) {
        this.pages = pages;
        this.tables = tables;
        this.runs = runs;
    }

    @GET
    public Response list(@BeanParam TablePath path) {
        OpenedTable table = OpenedTable.of(pages, tables, path);
        long before = pages.query(Page.AFTER, Long::parseLong).orElse(Long.MAX_VALUE);
        return pages.page(table.place(), "table/maintenance")
                .with("operations", List.of(MaintenanceOperation.values()))
                .listing(runs.list(pages.caller(), table.name(), before), 20, Run::position, run -> run)
                .send();
    }

    @Path("/{operation}")
    public Dialog queue(@BeanParam TablePath path, @PathParam("operation") String label) {
        OpenedTable table = OpenedTable.of(pages, tables, path);
        MaintenanceOperation operation = MaintenanceOperation.parse(label);
        String list = table.place().href() + "/maintenance";
        Dialog dialog = new Dialog(pages, table.place(), "/maintenance/new", Formats.words(operation))
                .says(consequence(operation))
                .asks(Field.checkbox("dry-run", "Dry run: only report what it would do", operation.deletes()));
        if (operation.deletes()) {
            dialog.asks(Field.text("days", "Retention in days").hint("Leave it empty for the table's own."))
                    .asks(Field.checkbox(
                                    "force",
                                    "Force a retention that is shorter than the table's own, or than seven days",
                                    false)
                            .hint("That can break running queries and streams."))
                    .destructive();
        }
        return dialog.backTo(list).on("Start", form -> {
            Long days = operation.deletes() ? form.number("days", MAX_RETENTION_DAYS) : null;
            RunRequest request = new RunRequest(
                    operation,
                    form.isChecked("dry-run"),
                    days == null ? null : Duration.ofDays(days),
                    form.isChecked("force"),
                    false);
            if (days != null && !request.force()) {
                Duration shortest = shortestUnforced(table, operation);
                if (Duration.ofDays(days).compareTo(shortest) < 0) {
                    throw form.invalid(
                            "days",
                            "That is shorter than " + Formats.duration(shortest) + ". Give more, or tick Force.");
                }
            }
            runs.queue(pages.caller(), TableId.active(table.state().id()), request);
            return pages.done(list, "The run is queued.");
        });
    }

    private static Duration shortestUnforced(OpenedTable table, MaintenanceOperation operation) {
        return new RunRequest(operation, true, null, false, false)
                .retentionUnder(TableProperties.of(table.state().metadata()));
    }

    private static String consequence(MaintenanceOperation operation) {
        return switch (operation) {
            case COMPACT -> "Merges small files into larger ones. No row changes, and writers can go on.";
            case APPLY_DELETES ->
                "Rewrites the files that still hold deleted rows or dropped columns. A later vacuum deletes the old files.";
            case CHECKPOINT -> "Writes a checkpoint of the log, so that engines open the table sooner.";
            case VACUUM ->
                "Deletes, for good, the data files that no version within the retention needs. Older versions can then no longer be read.";
            case CLEAN_LOG ->
                "Deletes, for good, the log files that are older than the retention. Those versions leave the history.";
        };
    }
}
