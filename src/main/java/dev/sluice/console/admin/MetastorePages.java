package dev.sluice.console.admin;

import dev.sluice.access.GrantAction;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import jakarta.ws.rs.Path;
import java.util.List;

@Path(Links.METASTORE)
public class MetastorePages {
    private final Pages pages;
    private final AccessPages.Factory access;

    MetastorePages(Pages pages, AccessPages.Factory access) {
        this.pages = pages;
        this.access = access;
    }

    @Path("/access")
    public AccessPages grants() {
        Place place = pages.place("Metastore grants", Links.METASTORE)
                .offer("/access/all", new GrantAction.ReadGrants(Target.METASTORE, Kind.METASTORE, null))
                .offer(
                        "/access/change",
                        new GrantAction.ChangeGrants(Target.METASTORE, Kind.METASTORE, List.of(), null))
                .build();
        return access.of(place, Target.METASTORE);
    }
}
