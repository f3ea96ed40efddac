package dev.sluice.console.catalog;

import dev.sluice.access.HookAction;
import dev.sluice.access.NamespaceAction;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.console.admin.AccessPages;
import dev.sluice.console.admin.EventPages;
import dev.sluice.console.catalog.NamespaceDialogs.Opened;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.hooks.HookPages;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

@Path(Links.CATALOGS)
public class CatalogPages {
    private final Pages pages;
    private final NamespaceDialogs dialogs;
    private final AccessPages.Factory access;
    private final EventPages events;
    private final HookPages.Factory hooks;

    CatalogPages(
            Pages pages,
            NamespaceDialogs dialogs,
            AccessPages.Factory access,
            EventPages events,
            HookPages.Factory hooks) {
        this.pages = pages;
        this.dialogs = dialogs;
        this.access = access;
        this.events = events;
        this.hooks = hooks;
    }

    @GET
    public Response list() {
        return dialogs.children(catalogs(pages), Target.METASTORE)
                .with("child", "catalog")
                .with("namespace", null)
                .send();
    }

    @GET
    @Path("/{catalog}")
    public Response show(@PathParam("catalog") String catalog) {
        Opened opened = open(catalog);
        return dialogs.children(opened.place(), opened.target())
                .with("child", "schema")
                .with("namespace", opened.namespace())
                .send();
    }

    @Path("/{catalog}/new-schema")
    public Dialog newSchema(@PathParam("catalog") String catalog) {
        Opened opened = open(catalog);
        return dialogs.create(opened.place(), "/new-schema", opened.target(), Kind.SCHEMA);
    }

    @Path("/{catalog}/edit")
    public Dialog edit(@PathParam("catalog") String catalog) {
        return dialogs.edit(open(catalog));
    }

    @Path("/{catalog}/property")
    public Dialog setProperty(@PathParam("catalog") String catalog) {
        return dialogs.setProperty(open(catalog));
    }

    @Path("/{catalog}/drop")
    public Dialog drop(@PathParam("catalog") String catalog) {
        return dialogs.drop(open(catalog));
    }

    @Path("/{catalog}/access")
    public AccessPages access(@PathParam("catalog") String catalog) {
        return access.of(open(catalog).place(), new CatalogName(catalog));
    }

    @GET
    @Path("/{catalog}/events")
    public Response events(@PathParam("catalog") String catalog) {
        return events.of(open(catalog).place());
    }

    @Path("/{catalog}/hooks")
    public HookPages hooks(@PathParam("catalog") String catalog) {
        return hooks.of(open(catalog).place());
    }

    /** The listing's place. Its form lies beside it, since any path below it could be a catalog's name. */
    static Place catalogs(Pages pages) {
        return pages.place("Catalogs", Links.CATALOGS)
                .offer("/new-catalog", new NamespaceAction.CreateNamespace(Target.METASTORE, NamespaceDialogs.ANY_NAME))
                .build();
    }

    private Opened open(String name) {
        CatalogName catalog = new CatalogName(name);
        return dialogs.open(
                catalog,
                place -> place.tab("Schemas", "", new NamespaceAction.ListNamespaces(catalog))
                        .tab("Hooks", "/hooks", new HookAction.ReadHooks(catalog))
                        .offer(
                                "/hooks/change",
                                new HookAction.ManageHooks(
                                        catalog, HookAction.ManageHooks.Operation.SAVE_ACTION, "new"))
                        .button(
                                "New schema",
                                "/new-schema",
                                new NamespaceAction.CreateNamespace(catalog, NamespaceDialogs.ANY_NAME)));
    }
}
