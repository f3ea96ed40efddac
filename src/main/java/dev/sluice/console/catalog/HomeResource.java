package dev.sluice.console.catalog;

import dev.sluice.access.DiscoveryAction;
import dev.sluice.access.NamespaceAction;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.UpkeepAction;
import dev.sluice.catalog.events.EventFilter;
import dev.sluice.catalog.events.Events;
import dev.sluice.catalog.events.StoredEvent;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.http.Routes;
import dev.sluice.model.FlatColumn;
import dev.sluice.model.Stamp;
import dev.sluice.model.Text;
import dev.sluice.overview.Overview;
import dev.sluice.search.SearchHit;
import dev.sluice.search.Searches;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskRecords;
import dev.sluice.tasks.Tasks;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@Path(Routes.CONSOLE)
public class HomeResource {
    private static final Target.Metastore METASTORE = new Target.Metastore();
    private static final int MAX_ITEMS = 8;

    private final Pages pages;
    private final Overview overview;
    private final Events events;
    private final Tasks tasks;
    private final Searches searches;
    private final NamespaceDialogs dialogs;

    HomeResource(
            Pages pages, Overview overview, Events events, Tasks tasks, Searches searches, NamespaceDialogs dialogs) {
        this.pages = pages;
        this.overview = overview;
        this.events = events;
        this.tasks = tasks;
        this.searches = searches;
        this.dialogs = dialogs;
    }

    public record Item(
            String name, String href, String text, @Nullable Stamp updated) {}

    public record Result(
            String kind,
            String name,
            String href,
            @Nullable FlatColumn column,
            @Nullable String comment) {}

    @GET
    public Response home() {
        Place place = pages.place("Home", Links.HOME)
                .offer("/new-catalog", new NamespaceAction.CreateNamespace(METASTORE, NamespaceDialogs.ANY_NAME))
                .offer("/events", new DiscoveryAction.ReadEvents(METASTORE, Kind.METASTORE))
                .offer("/tasks", new UpkeepAction.ListTasks(METASTORE))
                .build();
        Overview.Summary summary = overview.read(pages.caller());
        List<Item> attention =
                summary.concerns().stream().map(HomeResource::item).collect(Collectors.toCollection(ArrayList::new));
        if (place.offers("/tasks") && hasDeadTask()) {
            attention.add(
                    0,
                    new Item(
                            "Dead tasks",
                            Links.TASKS + "?state=DEAD",
                            "Background work has given up. Retry or delete it.",
                            null));
        }
        Iterator<StoredEvent> latest = place.offers("/events")
                ? events.list(
                        pages.caller(),
                        new EventFilter(null, null, null, null, null, 0, Long.MAX_VALUE),
                        StoredEvent.Position.START)
                : Collections.emptyIterator();
        return pages.page(place, "home")
                .with("attention", attention)
                .with("complete", summary.complete())
                .with(
                        "changed",
                        summary.changedLately().stream().map(HomeResource::item).toList())
                .listing(latest, MAX_ITEMS, StoredEvent::position, event -> event)
                .send();
    }

    @GET
    @Path("/search")
    public Response search() {
        String text = pages.query("q").strip();
        SearchHit.Place after = pages.query(Page.AFTER, SearchHit.Place::parse).orElse(SearchHit.Place.START);
        Page page = pages.page(pages.place("Search", Links.HOME + "/search").build(), "search")
                .with("q", text);
        Iterator<SearchHit> hits =
                text.isEmpty() ? Collections.emptyIterator() : searches.find(pages.caller(), text, after);
        return page.listing(hits, Page.ROWS, SearchHit::place, HomeResource::result)
                .send();
    }

    @Path("/new-catalog")
    public Dialog newCatalog() {
        return dialogs.create(CatalogPages.catalogs(pages), "/new-catalog", METASTORE, Kind.CATALOG);
    }

    private boolean hasDeadTask() {
        return tasks.list(pages.caller(), new TaskRecords.Filter(QueuedTask.State.DEAD, null, null), 0)
                .hasNext();
    }

    private static Item item(Overview.Entry entry) {
        String subject = Text.quote(entry.subject());
        return switch (entry.topic()) {
            case STORAGE_AHEAD ->
                item(
                        entry,
                        "",
                        "Its storage is ahead of the database, so it takes no commit until an administrator recovers it.");
            case STOPPED_EXPORT -> item(entry, "/exports", "The export " + subject + " has stopped.");
            case FAILING_EXPORT -> item(entry, "/exports", "The export " + subject + " is failing.");
            case FAILING_HOOK ->
                item(
                        entry,
                        "/hooks?action=" + Links.escaped(entry.subject()),
                        "The latest run of the action " + subject + " failed.");
            case FAILED_MAINTENANCE -> item(entry, "/maintenance", "Its latest maintenance run failed.");
            case SMALL_FILES -> item(entry, "/health", "It has a thousand small files or more.");
            case UNREADABLE_LOG -> item(entry, "", "Its Delta log cannot be read.");
            case CHANGED_LATELY -> item(entry, "", "");
        };
    }

    private static Item item(Overview.Entry entry, String path, String text) {
        String name = entry.object().toString();
        return new Item(
                name,
                Links.to(entry.object() instanceof CatalogName ? Kind.CATALOG : Kind.TABLE, name) + path,
                text,
                entry.updated());
    }

    private static Result result(SearchHit hit) {
        Kind kind = hit.scope().leaf().kind();
        FlatColumn column = hit.column();
        String href = Links.to(hit.scope()) + (column == null ? "" : "?column=" + Links.escaped(column.path()));
        return new Result(
                column == null ? kind.label() : "column", hit.scope().fullName(kind), href, column, hit.comment());
    }
}
