package dev.sluice.console.admin;

import dev.sluice.access.Grant;
import dev.sluice.access.Privilege;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.StorageAction;
import dev.sluice.access.Target;
import dev.sluice.access.Target.ExternalLocationName;
import dev.sluice.catalog.location.ExternalLocations;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.form.Field;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.http.Routes;
import dev.sluice.model.ExternalLocation;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path(Routes.CONSOLE)
public class LocationPages {
    private static final String ONE = "/external-locations/{name}";

    private final Pages pages;
    private final ExternalLocations locations;
    private final AccessPages.Factory access;
    private final EventPages events;

    LocationPages(Pages pages, ExternalLocations locations, AccessPages.Factory access, EventPages events) {
        this.pages = pages;
        this.locations = locations;
        this.access = access;
        this.events = events;
    }

    @GET
    @Path("/external-locations")
    public Response list() {
        return pages.page(listing(), "admin/locations")
                .listing(
                        locations.list(pages.caller(), pages.query(Page.AFTER)),
                        Page.ROWS,
                        location -> location.name().key(),
                        location -> location)
                .send();
    }

    @Path("/new-external-location")
    public Dialog create() {
        return new Dialog(pages, listing(), "/new", "New external location")
                .says(
                        "An external location is a folder on which privileges can be granted. External tables and storage roots must lie in one.")
                .asks(Field.text("name", "Name").mandatory())
                .asks(Field.text("url", "URL")
                        .hint("Such as s3://bucket/folder, or a path on the server's disk.")
                        .mandatory())
                .asks(Field.text("credential", "Storage credential")
                        .hint("The name of one that reaches the folder. A path on disk needs none."))
                .asks(Field.lines("comment", "Comment"))
                .on("Create location", form -> {
                    Name name = form.required("name", Name::new);
                    ExternalLocation.Definition definition = new ExternalLocation.Definition(
                            name,
                            form.optional("comment"),
                            form.required("url", Location::parseRoot),
                            form.optional("credential"));
                    locations.create(pages.caller(), definition);
                    return pages.done(
                            Links.to(Kind.EXTERNAL_LOCATION, name.text()),
                            "Created the external location " + name + ".");
                });
    }

    @GET
    @Path(ONE)
    public Response show(@PathParam("name") String name) {
        return pages.page(placeOf(name), "admin/location")
                .with("location", locations.get(pages.caller(), new ExternalLocationName(name)))
                .send();
    }

    @Path(ONE + "/edit")
    public Dialog edit(@PathParam("name") String name) {
        ExternalLocationName target = new ExternalLocationName(name);
        String comment = locations.get(pages.caller(), target).comment();
        return new Dialog(pages, placeOf(name), "/edit", "Edit external location")
                .reliesOn(comment)
                .asks(Field.text("name", "Name").value(name).mandatory())
                .asks(Field.lines("comment", "Comment").value(comment))
                .on("Save", form -> {
                    Name newName = form.required("name", Name::new);
                    locations.update(
                            pages.caller(),
                            target,
                            new ExternalLocation.Edit(newName, form.text("comment"), null, null, null));
                    return pages.done(Links.to(Kind.EXTERNAL_LOCATION, newName.text()), "Saved.");
                });
    }

    @Path(ONE + "/drop")
    public Dialog drop(@PathParam("name") String name) {
        return new Dialog(pages, placeOf(name), "/drop", "Drop the external location " + name + "?")
                .says(
                        "Its grants are deleted, and cannot be restored. No file is deleted. It is refused while a table or a storage root lies in it.")
                .destructive()
                .on("Drop location", form -> {
                    locations.delete(pages.caller(), new ExternalLocationName(name), false);
                    return pages.done(Links.LOCATIONS, "Dropped " + name + ".");
                });
    }

    @Path(ONE + "/access")
    public AccessPages access(@PathParam("name") String name) {
        return access.of(placeOf(name), new ExternalLocationName(name));
    }

    @GET
    @Path(ONE + "/events")
    public Response events(@PathParam("name") String name) {
        return events.of(placeOf(name));
    }

    /** The whole right depends on the URL and the credential, which only the form gives. */
    private Place listing() {
        boolean holdsPrivilege = pages.metastore()
                .grants()
                .contains(new Grant(Securable.METASTORE.id(), Privilege.CREATE_EXTERNAL_LOCATION));
        return pages.place("External locations", Links.LOCATIONS)
                .offer("/new", new StorageAction.BindExternalLocation(Target.METASTORE, Location.parse("/new")))
                .offerIf(holdsPrivilege, "/new")
                .build();
    }

    private Place placeOf(String name) {
        ExternalLocationName target = new ExternalLocationName(name);
        StorageAction read = new StorageAction.ReadExternalLocation(target);
        return pages.placeOf(pages.gate().admit(pages.caller(), read).scope())
                .tab("Details", "", read)
                .accessAndEvents(target)
                .button("Edit", "/edit", new StorageAction.UpdateExternalLocation(target, null))
                .button("Drop", "/drop", new StorageAction.DeleteExternalLocation(target, false))
                .build();
    }
}
