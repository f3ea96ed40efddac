package dev.sluice.rest.admin.governance;

import dev.sluice.access.Grantee;
import dev.sluice.catalog.events.Event;
import dev.sluice.catalog.events.EventFilter;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.catalog.events.EventOutcome;
import dev.sluice.catalog.events.EventType;
import dev.sluice.catalog.events.Events;
import dev.sluice.catalog.events.StoredEvent;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.identity.review.GranteeWarnings;
import dev.sluice.rest.KebabCase;
import dev.sluice.rest.Page;
import dev.sluice.rest.Query;
import dev.sluice.rest.admin.PageParams;
import dev.sluice.rest.admin.StrictRequest;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Path(Routes.SLUICE)
public class EventsResource {
    private static final int DEFAULT_PAGE_SIZE = 100;
    private static final int MAX_PAGE_SIZE = 1000;
    private static final List<String> PARAMETERS = List.of(
            "type", "outcome", "principal", "object", "object-type", "since", "until", "max-results", "page-token");

    @KebabCase
    record Entry(
            String id,
            long time,
            String type,
            String outcome,
            @Nullable String principal,
            String objectType,
            String object,
            @Nullable UUID objectId,
            @Nullable Long version,
            Map<String, Object> details,
            @Nullable String reason,
            @Nullable String requestId,
            long count,
            long lastTime) {
        static Entry of(StoredEvent stored) {
            Event event = stored.event();
            return new Entry(
                    stored.position().toString(),
                    stored.position().at(),
                    Labels.of(event.type()),
                    Labels.of(event.outcome()),
                    event.principal(),
                    Labels.of(event.object().type()),
                    event.object().name(),
                    event.object().id(),
                    event.version(),
                    event.details(),
                    event.reason(),
                    stored.requestId(),
                    stored.count(),
                    stored.lastAt());
        }
    }

    private final Events events;
    private final GranteeWarnings warnings;
    private final CurrentCaller caller;

    EventsResource(Events events, GranteeWarnings warnings, CurrentCaller caller) {
        this.events = events;
        this.warnings = warnings;
        this.caller = caller;
    }

    @GET
    @Path("/events")
    public Response list(@Context UriInfo uri, @BeanParam PageParams paging) {
        MultivaluedMap<String, String> query = uri.getQueryParameters();
        // A misspelt filter would pass everything off as its result.
        StrictRequest.requireKnown("query parameter", query.keySet(), PARAMETERS);
        EventFilter filter = new EventFilter(
                Labels.parse("type", query.getFirst("type"), EventType.class),
                Labels.parse("outcome", query.getFirst("outcome"), EventOutcome.class),
                Query.optional(query.getFirst("principal"))
                        .map(name -> new Grantee(name).name())
                        .orElse(null),
                Labels.parse("object-type", query.getFirst("object-type"), EventObject.Type.class),
                Query.optional(query.getFirst("object")).orElse(null),
                Query.count("since", query.getFirst("since"), 0),
                Query.count("until", query.getFirst("until"), Long.MAX_VALUE));
        Page page = paging.page(DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE);
        StoredEvent.Position after = page.after(StoredEvent.Position::parse).orElse(StoredEvent.Position.START);
        Iterator<StoredEvent> found = events.list(caller.get(), filter, after);
        List<String> doubts = found.hasNext() ? List.of() : doubtsAbout(filter);
        return page.stream(
                doubts.isEmpty() ? Map.of() : Map.of("warnings", doubts),
                "events",
                found,
                event -> event.position().toString(),
                Entry::of);
    }

    private List<String> doubtsAbout(EventFilter filter) {
        return Stream.of(
                        events.doubtAboutObject(caller.get(), filter),
                        Optional.ofNullable(filter.principal()).flatMap(warnings::unlessPrincipal))
                .flatMap(Optional::stream)
                .toList();
    }
}
