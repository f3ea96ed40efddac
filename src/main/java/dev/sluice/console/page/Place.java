package dev.sluice.console.page;

import dev.sluice.access.Action;
import dev.sluice.access.Authorizer.Question;
import dev.sluice.access.DiscoveryAction;
import dev.sluice.access.Gate;
import dev.sluice.access.GrantAction;
import dev.sluice.access.Grantee;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import io.vertx.ext.web.RoutingContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a page is about, and what the viewer is offered there.
 *
 * @param kind shown above the name, or empty
 * @param trail the places above it
 * @param offered what the authorizer would allow. Each offer is named by the path below {@code href} that it leads to.
 * @param refusals for the other offers, the privileges that the built-in rules ask for
 */
public record Place(
        String name,
        String kind,
        String href,
        Scope scope,
        List<Link> trail,
        List<Link> tabs,
        List<Link> buttons,
        Set<String> offered,
        Map<String, String> refusals) {

    public boolean offers(String path) {
        return offered.contains(path);
    }

    public String refusalOf(String path) {
        return refusals.containsKey(path)
                ? "For this you need " + refusals.get(path) + "."
                : "That cannot be done here.";
    }

    public Link parent() {
        return trail.get(trail.size() - 1);
    }

    /** Collects the offers, and asks the authorizer about all of them at once. That is not audited: nothing is tried. */
    public static final class Builder {
        private enum Shape {
            TAB,
            BUTTON,
            NONE
        }

        private record Offer(Shape shape, String label, String path, Action action) {}

        private final List<Offer> offers = new ArrayList<>();
        private final Set<String> granted = new HashSet<>();
        private final Gate gate;
        private final RoutingContext request;
        private final Place bare;

        Builder(Gate gate, RoutingContext request, Place bare) {
            this.gate = gate;
            this.request = request;
            this.bare = bare;
        }

        public Builder tab(String label, String path, Action needed) {
            return add(new Offer(Shape.TAB, label, path, needed));
        }

        public Builder button(String label, String path, Action needed) {
            return add(new Offer(Shape.BUTTON, label, path, needed));
        }

        /** For a link that the page's template places. */
        public Builder offer(String path, Action needed) {
            return add(new Offer(Shape.NONE, "", path, needed));
        }

        /** For what the authorizer has been asked about in another scope. */
        public Builder offerIf(boolean allowed, String path) {
            if (allowed) {
                granted.add(path);
            }
            return this;
        }

        /** The tabs that every object with grants has. */
        public Builder accessAndEvents(Target target) {
            Kind kind = bare.scope().leaf().kind();
            Grantee viewer = new Grantee(bare.scope().principal().name());
            return tab("Access", "/access", new GrantAction.ReadGrants(target, kind, viewer))
                    .offer("/access/all", new GrantAction.ReadGrants(target, kind, null))
                    .offer("/access/change", new GrantAction.ChangeGrants(target, kind, List.of(), null))
                    .tab("Events", "/events", new DiscoveryAction.ReadEvents(target, kind));
        }

        public Place build() {
            List<Offer> allowed = gate.visible(offers, offer -> new Question(offer.action(), bare.scope()));
            allowed.forEach(offer -> granted.add(offer.path()));
            Map<String, String> refusals = new HashMap<>();
            offers.stream()
                    .filter(offer -> !granted.contains(offer.path()))
                    .forEach(offer -> offer.action()
                            .rule()
                            .lacking(bare.scope())
                            .ifPresent(need -> refusals.put(offer.path(), need)));
            Place place = new Place(
                    bare.name(),
                    bare.kind(),
                    bare.href(),
                    bare.scope(),
                    bare.trail(),
                    links(allowed, Shape.TAB),
                    links(allowed, Shape.BUTTON),
                    granted,
                    refusals);
            request.put(Place.class.getName(), place);
            return place;
        }

        private Builder add(Offer offer) {
            offers.add(offer);
            return this;
        }

        private List<Link> links(List<Offer> allowed, Shape shape) {
            String[] segments = request.normalizedPath().split("/", -1);
            int depth = bare.href().split("/", -1).length;
            String tab = segments.length > depth && !segments[depth].isEmpty() ? "/" + segments[depth] : "";
            return allowed.stream()
                    .filter(offer -> offer.shape() == shape)
                    .map(offer -> new Link(
                            offer.label(),
                            bare.href() + offer.path(),
                            offer.path().equals(tab),
                            List.of()))
                    .toList();
        }
    }

    /** The place that the request has reached, so that a failure there can be shown in it. */
    static Optional<Place> reachedBy(RoutingContext request) {
        return Optional.ofNullable(request.get(Place.class.getName()));
    }
}
