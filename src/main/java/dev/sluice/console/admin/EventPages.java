package dev.sluice.console.admin;

import dev.sluice.access.Securable.Kind;
import dev.sluice.catalog.events.EventFilter;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.catalog.events.EventOutcome;
import dev.sluice.catalog.events.EventType;
import dev.sluice.catalog.events.Events;
import dev.sluice.catalog.events.StoredEvent;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Path(Links.EVENTS)
public class EventPages {
    private final Pages pages;
    private final Events events;

    EventPages(Pages pages, Events events) {
        this.pages = pages;
        this.events = events;
    }

    @GET
    public Response all() {
        return list(
                pages.place("Events", Links.EVENTS).build(),
                pages.query("object", String::strip).orElse(null));
    }

    /** The events of a catalog, a schema or a table, and of what is in it. */
    public Response of(Place place) {
        return list(place, place.scope().fullName(place.scope().leaf().kind()));
    }

    private Response list(Place place, @Nullable String object) {
        EventFilter filter = new EventFilter(
                pages.query("type", EventType::valueOf).orElse(null),
                pages.query("outcome", EventOutcome::valueOf).orElse(null),
                pages.query("principal", String::strip).orElse(null),
                place.scope().leaf().kind() == Kind.EXTERNAL_LOCATION ? EventObject.Type.EXTERNAL_LOCATION : null,
                object,
                0,
                Long.MAX_VALUE);
        StoredEvent.Position after =
                pages.query(Page.AFTER, StoredEvent.Position::parse).orElse(StoredEvent.Position.START);
        return pages.page(place, "admin/events")
                .with("filter", filter)
                .with("types", List.of(EventType.values()))
                .with("outcomes", List.of(EventOutcome.values()))
                .listing(events.list(pages.caller(), filter, after), Page.ROWS, StoredEvent::position, event -> event)
                .send();
    }
}
