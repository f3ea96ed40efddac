package dev.sluice.console.table;

import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.catalog.table.Tables;
import dev.sluice.console.ConsoleSettings;
import dev.sluice.console.admin.AccessPages;
import dev.sluice.console.admin.EventPages;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.history.TableHistory;
import dev.sluice.history.TableVersion;
import dev.sluice.http.Routes;
import dev.sluice.identity.AuthSettings;
import dev.sluice.log.preview.Previews;
import dev.sluice.maintenance.Health;
import dev.sluice.maintenance.HealthChecks;
import dev.sluice.mirror.ExternalLogs;
import dev.sluice.model.FlatColumn;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.Text;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.TreeMap;

/** The pages that show a table. */
@Path(Routes.CONSOLE + Routes.TABLE)
public class TablePages {
    private static final int COLUMNS_ON_PAGE = 500;
    private static final int VERSIONS_IN_CHARTS = 100;

    private final Pages pages;
    private final Tables tables;
    private final ExternalLogs externalLogs;
    private final Previews previews;
    private final TableHistory history;
    private final HealthChecks health;
    private final AccessPages.Factory access;
    private final EventPages events;
    private final ConsoleSettings settings;
    private final AuthSettings auth;

    TablePages(
            Pages pages,
            Tables tables,
            ExternalLogs externalLogs,
            Previews previews,
            TableHistory history,
            HealthChecks health,
            AccessPages.Factory access,
            EventPages events,
            ConsoleSettings settings,
            AuthSettings auth) {
        this.pages = pages;
        this.tables = tables;
        this.externalLogs = externalLogs;
        this.previews = previews;
        this.history = history;
        this.health = health;
        this.access = access;
        this.events = events;
        this.settings = settings;
        this.auth = auth;
    }

    /** {@code parents} is the path to a nested field, with its last dot. */
    public record ColumnRow(String parents, FlatColumn column, boolean partitions) {}

    @GET
    public Response columns(@BeanParam TablePath path) {
        OpenedTable table = open(path);
        TableMetadata metadata = table.state().metadata();
        String wanted = Text.fold(pages.query("column").strip());
        long skipped = pages.query(Page.AFTER, Integer::parseUnsignedInt)
                .map(Integer::toUnsignedLong)
                .orElse(0L);
        List<ColumnRow> found = FlatColumn.of(metadata)
                .filter(column -> Text.fold(column.path()).contains(wanted))
                .skip(skipped)
                .limit(COLUMNS_ON_PAGE + 1)
                .map(column -> new ColumnRow(
                        column.path()
                                .substring(
                                        0,
                                        column.path().length() - column.name().length()),
                        column,
                        metadata.partitionColumns().contains(column.path())))
                .toList();
        boolean hasExternalLog = table.state().isDelta() && !table.state().isManaged();
        return pages.page(table.place(), "table/columns")
                .with("table", table.state())
                .with("filter", pages.query("column"))
                .with(
                        "definition",
                        metadata.classicFields()
                                .getOrDefault("view_definition", MissingNode.getInstance())
                                .textValue())
                .with(
                        "reading",
                        hasExternalLog
                                ? externalLogs
                                        .lastReading(pages.caller(), table.name())
                                        .orElse(null)
                                : null)
                .rows(
                        found.stream().limit(COLUMNS_ON_PAGE).toList(),
                        found.size() > COLUMNS_ON_PAGE ? Long.valueOf(skipped + COLUMNS_ON_PAGE) : null)
                .send();
    }

    @GET
    @Path("/properties")
    public Response properties(@BeanParam TablePath path) {
        OpenedTable table = open(path);
        TableMetadata metadata = table.state().metadata();
        return pages.page(table.place(), "table/properties")
                .with("properties", new TreeMap<>(metadata.properties()))
                .with("protocol", metadata.protocol())
                .send();
    }

    @GET
    @Path("/preview")
    public Response preview(@BeanParam TablePath path) {
        OpenedTable table = open(path);
        return pages.page(table.place(), "table/preview")
                .with("preview", previews.of(pages.caller(), table.name()))
                .send();
    }

    @GET
    @Path("/history")
    public Response history(@BeanParam TablePath path) {
        OpenedTable table = open(path);
        TableHistory.Page found = history.read(
                pages.caller(),
                table.name(),
                pages.query(Page.AFTER, Long::parseLong).orElse(Long.MAX_VALUE),
                Page.ROWS);
        List<TableVersion> versions = found.versions();
        return pages.page(table.place(), "table/history")
                .rows(
                        versions,
                        found.hasMore()
                                ? Long.valueOf(versions.get(versions.size() - 1).version())
                                : null)
                .send();
    }

    @GET
    @Path("/health")
    public Response health(@BeanParam TablePath path) {
        OpenedTable table = open(path);
        Health found = health.of(pages.caller(), table.name());
        List<TableVersion> versions = history.read(
                        pages.caller(), table.name(), found.version() + 1, VERSIONS_IN_CHARTS)
                .versions();
        return pages.page(table.place(), "table/health")
                .with("health", found)
                .with("charts", Chart.of(versions, found.inventory().files()))
                .send();
    }

    @GET
    @Path("/connect")
    public Response connect(@BeanParam TablePath path) {
        OpenedTable table = open(path);
        EngineSettings engines = new EngineSettings(
                settings.addressFor(pages.request().request()),
                table.name(),
                table.state(),
                auth.enabled() ? "TOKEN" : "none");
        return pages.page(table.place(), "table/connect")
                .with("snippets", engines.snippets())
                .send();
    }

    @Path("/access")
    public AccessPages access(@BeanParam TablePath path) {
        OpenedTable table = open(path);
        return access.of(table.place(), table.name());
    }

    @GET
    @Path("/events")
    public Response events(@BeanParam TablePath path) {
        return events.of(open(path).place());
    }

    private OpenedTable open(TablePath path) {
        return OpenedTable.of(pages, tables, path);
    }
}
