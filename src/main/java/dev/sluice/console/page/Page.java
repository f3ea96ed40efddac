package dev.sluice.console.page;

import dev.sluice.http.ErrorPage;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A template with its data, on the way to becoming a reply. */
public final class Page {
    public static final int ROWS = 50;

    /** The parameter with the key that a listing goes on after. */
    public static final String AFTER = "after";

    private final Map<String, @Nullable Object> data = new HashMap<>();
    private final Pages pages;
    private final Place place;
    private final String template;

    Page(Pages pages, Place place, String template) {
        this.pages = pages;
        this.place = place;
        this.template = template;
        data.put(
                "title",
                place.tabs().stream()
                        .skip(1)
                        .filter(Link::current)
                        .map(Link::label)
                        .findFirst()
                        .orElse(null));
    }

    public Page with(String name, @Nullable Object value) {
        data.put(name, value);
        return this;
    }

    /** Shows a page of a listing as the template's rows. Only the rows are kept, so an entry may be large. */
    public <T> Page listing(Iterator<T> entries, int size, Function<T, Object> key, Function<T, ?> row) {
        List<Object> rows = new ArrayList<>();
        Object last = null;
        while (rows.size() < size && entries.hasNext()) {
            T entry = entries.next();
            rows.add(row.apply(entry));
            last = key.apply(entry);
        }
        return rows(rows, entries.hasNext() ? last : null);
    }

    /** The same, for a page that has been cut already. The key is null on the last one. */
    public Page rows(List<?> rows, @Nullable Object lastKey) {
        return with("rows", rows)
                .with("nextPage", lastKey == null ? null : pages.addressWith(AFTER, lastKey.toString()))
                .with("firstPage", pages.query(AFTER).isEmpty() ? null : pages.addressWith(AFTER, null));
    }

    public Response send() {
        return send(200);
    }

    public Response send(int status) {
        return Response.status(status).type(ErrorPage.HTML).entity(html()).build();
    }

    String html() {
        with("place", place);
        with("frame", pages.frames().around(pages.caller(), place));
        with("notice", Notice.take(pages.cookies(), pages.request()));
        return pages.templates().render(template, data);
    }
}
