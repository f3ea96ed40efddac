package dev.sluice.console.page;

import dev.sluice.access.Action;
import dev.sluice.access.Authorizer.Question;
import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.IdentityAction;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.http.CurrentCaller;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import io.netty.handler.codec.http.QueryStringEncoder;
import io.quarkus.arc.Arc;
import io.quarkus.runtime.BlockingOperationControl;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a resource needs to answer: the caller, the query, places, pages and redirects. */
@Singleton
public record Pages(
        Gate gate, CurrentCaller current, RoutingContext request, Frames frames, Templates templates, Cookies cookies) {

    public Caller caller() {
        return current.get();
    }

    /** Empty for an absent parameter. */
    public String query(String name) {
        String value = Objects.requireNonNullElse(request.queryParams().get(name), "");
        if (!Text.isStorable(value)) {
            throw CatalogException.invalid("The parameter " + name + " must not hold a NUL character.");
        }
        return value;
    }

    /** The parser may throw an IllegalArgumentException. */
    public <T> Optional<T> query(String name, Function<String, T> parser) {
        try {
            return Optional.of(query(name)).filter(value -> !value.isEmpty()).map(parser);
        } catch (IllegalArgumentException e) {
            throw ErrorKind.INVALID_VALUE.error(
                    "The parameter " + name + " cannot be " + Text.quote(query(name)) + ".", e);
        }
    }

    /** The place of a catalog, a schema, a table or another object with grants. */
    public Place.Builder placeOf(Scope scope) {
        Securable object = scope.leaf();
        Link top = object.kind() == Kind.EXTERNAL_LOCATION
                ? new Link("External locations", Links.LOCATIONS)
                : new Link("Catalogs", Links.CATALOGS);
        Stream<Link> parents = scope.securables().stream()
                .filter(parent -> parent.kind() != object.kind())
                .map(parent -> new Link(parent.name(), Links.to(parent.kind(), scope.fullName(parent.kind()))));
        return builder(
                object.name(),
                object.kind().label(),
                Links.to(scope),
                scope,
                Stream.concat(Stream.of(top), parents).toList());
    }

    /** A place where the caller's rights on the metastore count. */
    public Place.Builder place(String name, String href) {
        return builder(name, "", href, metastore(), List.of());
    }

    public Place.Builder place(String name, String kind, String href, Link parent) {
        return builder(name, kind, href, metastore(), List.of(parent));
    }

    public Scope metastore() {
        return gate.admit(caller(), new IdentityAction.Identify()).scope();
    }

    /** For an entry of a listing. It is not audited. */
    public boolean allows(Action action, Scope scope) {
        return !gate.visible(List.of(action), asked -> new Question(asked, scope))
                .isEmpty();
    }

    public Page page(Place place, String template) {
        return new Page(this, place, template);
    }

    /** Ends a form: the next page shows the notice once, and reloading that page repeats nothing. */
    public Response done(String href, String notice) {
        return done(href, new Notice(notice, null));
    }

    public Response done(String href, Notice notice) {
        notice.leave(cookies, request);
        return redirect(href);
    }

    public static Response redirect(String href) {
        return Response.status(Response.Status.SEE_OTHER)
                .header("Location", href)
                .build();
    }

    /** The body of an error. It has the whole frame only if the database can be asked for that. */
    public String problem(RoutingContext failed, String heading, String message) {
        Optional<Place> place = Place.reachedBy(failed);
        Map<String, @Nullable Object> data = new HashMap<>(Map.of("heading", heading, "message", message));
        if (!BlockingOperationControl.isBlockingAllowed()
                || !Arc.container().requestContext().isActive()) {
            return templates.render("bare-problem", data);
        }
        return CatalogException.unless(kind -> true, () -> {
                    Page page = page(
                            place.orElseGet(() ->
                                    place(heading, Links.HOME + "/problem").build()),
                            "problem");
                    return page.with("heading", place.isPresent() ? heading : null)
                            .with("message", message)
                            .html();
                })
                .orElseGet(() -> templates.render("bare-problem", data));
    }

    /** The request's own address, with one parameter changed or, for null, left out. */
    String addressWith(String name, @Nullable String value) {
        QueryStringEncoder address = new QueryStringEncoder(request.normalizedPath());
        request.queryParams().entries().stream()
                .filter(parameter -> !parameter.getKey().equalsIgnoreCase(name))
                .forEach(parameter -> address.addParam(parameter.getKey(), parameter.getValue()));
        if (value != null) {
            address.addParam(name, value);
        }
        return address.toString();
    }

    private Place.Builder builder(String name, String kind, String href, Scope scope, List<Link> trail) {
        return new Place.Builder(
                gate, request, new Place(name, kind, href, scope, trail, List.of(), List.of(), Set.of(), Map.of()));
    }
}
