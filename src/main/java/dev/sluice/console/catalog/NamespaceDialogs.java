package dev.sluice.console.catalog;

import dev.sluice.access.NamespaceAction;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.catalog.ScopedNamespace;
import dev.sluice.catalog.namespace.Namespaces;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.form.Field;
import dev.sluice.console.form.Field.Option;
import dev.sluice.console.page.Formats;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.MaintenancePolicy;
import dev.sluice.model.ManagedContract;
import dev.sluice.model.Name;
import dev.sluice.model.Namespace;
import dev.sluice.model.Text;
import dev.sluice.retention.RetentionSettings;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The forms that catalogs and schemas share. */
@Singleton
record NamespaceDialogs(Pages pages, Namespaces namespaces, RetentionSettings retention) {
    static final Name ANY_NAME = new Name("new");

    /** A catalog or a schema, opened for a page. */
    record Opened(Target target, Namespace namespace, Place place) {}

    /** Adds the offers that both have to those that {@code own} adds. */
    Opened open(Target target, UnaryOperator<Place.Builder> own) {
        ScopedNamespace found = namespaces.get(pages.caller(), target);
        Place place = own.apply(pages.placeOf(found.scope()))
                .accessAndEvents(target)
                .button("Edit", "/edit", new NamespaceAction.UpdateNamespace(target, null))
                .button("Drop", "/drop", new NamespaceAction.DeleteNamespace(target, false))
                .build();
        return new Opened(target, found.namespace(), place);
    }

    Page children(Place place, Target parent) {
        return pages.page(place, "namespaces")
                .listing(
                        namespaces.list(pages.caller(), parent, Text.fold(pages.query(Page.AFTER))),
                        2 * Page.ROWS,
                        child -> child.namespace().name().key(),
                        child -> Row.of(
                                child.scope(),
                                child.namespace().comment(),
                                "",
                                child.namespace().updated()));
    }

    Dialog create(Place place, String path, Target parent, Kind kind) {
        return new Dialog(pages, place, path, "New " + kind.label())
                .asks(Field.text("name", "Name")
                        .hint("No dots, slashes or spaces.")
                        .mandatory())
                .asks(Field.lines("comment", "Comment"))
                .asks(Field.select(
                        "maintenance",
                        "Maintenance",
                        List.of(
                                new Option("", kind == Kind.CATALOG ? "Only on request" : "As in the catalog"),
                                new Option("auto", "Automatic: compact, and delete expired files"))))
                .asks(Field.select(
                        "profile",
                        "Profile of new tables",
                        List.of(
                                new Option("", kind == Kind.CATALOG ? "The server's default" : "As in the catalog"),
                                new Option("standard", "Standard"),
                                new Option("iceberg", "Iceberg: for tables that Iceberg engines read"),
                                new Option("portable", "Portable: for the most readers of exports"))))
                .asks(Field.text("root", "Storage root")
                        .hint("Where its managed tables go. Leave it empty for the default."))
                .on("Create " + kind.label(), form -> {
                    Map<String, String> properties = new HashMap<>(Map.of(
                            MaintenancePolicy.PROPERTY,
                            form.text("maintenance"),
                            ManagedContract.PROFILE,
                            form.text("profile")));
                    properties.values().removeIf(String::isEmpty);
                    Name name = form.required("name", Name::new);
                    namespaces.create(
                            pages.caller(),
                            parent,
                            new Namespace.Definition(
                                    name,
                                    form.optional("comment"),
                                    properties,
                                    form.optional("root", Location::parse)));
                    String fullName = (kind == Kind.CATALOG ? "" : parent + ".") + name;
                    return pages.done(Links.to(kind, fullName), "Created the " + kind.label() + " " + fullName + ".");
                });
    }

    Dialog edit(Opened opened) {
        Namespace namespace = opened.namespace();
        return new Dialog(
                        pages, opened.place(), "/edit", "Edit " + opened.place().kind())
                .reliesOn(namespace.name().text(), namespace.comment())
                .asks(
                        Field.text("name", "Name")
                                .value(namespace.name().text())
                                .mandatory()
                                .hint(
                                        "Engines that use the old name will no longer find it. Grants and files stay as they are."))
                .asks(Field.lines("comment", "Comment").value(namespace.comment()))
                .on("Save", form -> {
                    String comment = namespace.comment() == null ? form.optional("comment") : form.text("comment");
                    Name name = form.required("name", Name::new);
                    namespaces.update(pages.caller(), opened.target(), new Namespace.Edit(name, comment, null, null));
                    return pages.done(
                            opened.place().href().replaceFirst("[^/]+$", "") + Links.escaped(name.text()), "Saved.");
                });
    }

    Dialog setProperty(Opened opened) {
        Map<String, String> properties = opened.namespace().properties();
        String key = pages.query("key");
        return new Dialog(pages, opened.place(), "/edit", "Set a property")
                .reliesOn(properties.get(key))
                .says(
                        "With sluice.maintenance set to auto, the server compacts the managed tables here and deletes their expired files.")
                .asks(Field.text("key", "Key").value(key).mandatory())
                .asks(Field.lines("value", "Value")
                        .value(properties.get(key))
                        .hint("Leave it empty to remove the property."))
                .on("Save", form -> {
                    Map<String, String> changed = new LinkedHashMap<>(properties);
                    changed.compute(form.required("key", text -> text), (same, old) -> form.optional("value"));
                    form.about(
                            "value",
                            () -> namespaces.update(
                                    pages.caller(), opened.target(), new Namespace.Edit(null, null, changed, null)));
                    return pages.done(opened.place().href(), "Saved.");
                });
    }

    Dialog drop(Opened opened) {
        Place place = opened.place();
        return new Dialog(pages, place, "/drop", "Drop the " + place.kind() + " " + opened.target() + "?")
                .says("Its grants" + (opened.target() instanceof CatalogName ? " and hooks" : "")
                        + " are deleted, and cannot be restored.")
                .says("Managed tables that go with it can be restored for "
                        + Formats.duration(retention.dropRetention())
                        + ". Then their files are deleted. External tables keep their files, and lose their grants.")
                .asks(Field.checkbox("force", "Also drop everything in it", false))
                .asks(Field.text("confirm", "Type its name to confirm").mandatory())
                .destructive()
                .on("Drop " + place.kind(), form -> {
                    if (!form.text("confirm").equals(place.name())) {
                        throw form.invalid("confirm", "Type " + Text.quote(place.name()) + ".");
                    }
                    try {
                        namespaces.drop(pages.caller(), opened.target(), form.isChecked("force"));
                    } catch (CatalogException e) {
                        throw e.kind() == ErrorKind.NOT_EMPTY
                                ? form.invalid("force", "It is not empty. Empty it first, or tick this.")
                                : e;
                    }
                    return pages.done(place.parent().href(), "Dropped " + opened.target() + ".");
                });
    }
}
