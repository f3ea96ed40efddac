package dev.sluice.console.page;

import dev.sluice.access.Action;
import dev.sluice.access.Authorizer.Question;
import dev.sluice.access.Caller;
import dev.sluice.access.DiscoveryAction;
import dev.sluice.access.Gate;
import dev.sluice.access.GrantAction;
import dev.sluice.access.IdentityAction;
import dev.sluice.access.Principal;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.StorageAction;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.UpkeepAction;
import dev.sluice.catalog.ScopedNamespace;
import dev.sluice.catalog.namespace.Namespaces;
import dev.sluice.catalog.table.Tables;
import dev.sluice.identity.AuthSettings;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builds what stands around every page: who is signed in, the sections that are open to them, and the tree of catalogs. */
@Singleton
public record Frames(Gate gate, Namespaces namespaces, Tables tables, AuthSettings auth) {
    private static final int MAX_BRANCHES = 20;
    private static final Target.Metastore METASTORE = new Target.Metastore();

    /** {@code canSignOut} is false on a server without authentication. */
    public record Frame(Link viewer, boolean canSignOut, List<Link> tree, List<Link> sections) {}

    private record Section(String label, String href, Action needed) {}

    Frame around(Caller caller, Place place) {
        Principal viewer = place.scope().principal();
        Scope metastore = new Scope(viewer, place.scope().grants(), List.of(), null);
        List<Section> all = List.of(
                new Section("Dropped tables", Links.DROPPED_TABLES, new UpkeepAction.ListDroppedTables(METASTORE)),
                new Section(
                        "External locations", Links.LOCATIONS, new StorageAction.ListStorage(Kind.EXTERNAL_LOCATION)),
                new Section("Principals", Links.PRINCIPALS, new IdentityAction.ListPrincipals()),
                new Section("Groups", Links.GROUPS, new IdentityAction.ListGroups()),
                new Section(
                        "Metastore grants",
                        Links.METASTORE + "/access",
                        new GrantAction.ReadGrants(METASTORE, Kind.METASTORE, null)),
                new Section("Events", Links.EVENTS, new DiscoveryAction.ReadEvents(METASTORE, Kind.METASTORE)),
                new Section("Tasks", Links.TASKS, new UpkeepAction.ListTasks(METASTORE)));
        String top =
                place.trail().isEmpty() ? place.href() : place.trail().get(0).href();
        List<Link> sections = gate.visible(all, section -> new Question(section.needed(), metastore)).stream()
                .map(section -> new Link(
                        section.label(),
                        section.href(),
                        !top.equals(Links.HOME) && section.href().startsWith(top),
                        List.of()))
                .toList();
        return new Frame(
                new Link(viewer.name(), Links.toPrincipal(viewer.name())),
                auth.enabled(),
                catalogs(caller, place),
                sections);
    }

    private List<Link> catalogs(Caller caller, Place place) {
        return branches(
                place,
                Kind.CATALOG,
                "",
                Links.CATALOGS,
                () -> childrenOf(caller, METASTORE),
                catalog -> schemas(caller, place, new CatalogName(catalog)));
    }

    private List<Link> schemas(Caller caller, Place place, CatalogName catalog) {
        return branches(
                place,
                Kind.SCHEMA,
                catalog + ".",
                Links.to(Kind.CATALOG, catalog.toString()),
                () -> childrenOf(caller, catalog),
                schema -> tablesOf(caller, place, catalog.schema(schema)));
    }

    private List<Link> tablesOf(Caller caller, Place place, SchemaName schema) {
        return branches(
                place,
                Kind.TABLE,
                schema + ".",
                Links.to(Kind.SCHEMA, schema.toString()),
                () -> tables.firstNames(caller, schema),
                table -> List.of());
    }

    /** The first few names, and the one that the page is in, which alone is opened. */
    private static List<Link> branches(
            Place place,
            Kind kind,
            String prefix,
            String allHref,
            Supplier<List<String>> listing,
            Function<String, List<Link>> open) {
        List<String> listed =
                CatalogException.unless(ErrorKind::isRefusal, listing).orElse(List.of());
        Optional<String> own = place.scope().find(kind).map(Securable::name);
        Stream<Link> branches = Stream.concat(listed.stream().limit(MAX_BRANCHES), own.stream())
                .distinct()
                .map(name -> {
                    String href = Links.to(kind, prefix + name);
                    return new Link(
                            name,
                            href,
                            href.equals(place.href()),
                            own.filter(name::equals).map(open).orElse(List.of()));
                });
        return Stream.concat(
                        branches, listed.size() > MAX_BRANCHES ? Stream.of(new Link("More…", allHref)) : Stream.empty())
                .toList();
    }

    private List<String> childrenOf(Caller caller, Target parent) {
        Iterator<ScopedNamespace> children = namespaces.list(caller, parent, "");
        List<String> names = new ArrayList<>();
        while (names.size() <= MAX_BRANCHES && children.hasNext()) {
            names.add(children.next().namespace().name().text());
        }
        return names;
    }
}
