package dev.sluice.rest.admin;

import dev.sluice.catalog.upgrade.Upgrades;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Shows and declares the end of a rolling upgrade. */
@Path(Routes.SLUICE)
public class UpgradeResource {
    public record Upgrade(boolean finished) {}

    private final Upgrades upgrades;
    private final CurrentCaller caller;

    UpgradeResource(Upgrades upgrades, CurrentCaller caller) {
        this.upgrades = upgrades;
        this.caller = caller;
    }

    @GET
    @Path("/upgrade")
    public Upgrade get() {
        return new Upgrade(upgrades.isFinished(caller.get()));
    }

    @POST
    @Path("/upgrade/finish")
    public Upgrade finish() {
        upgrades.finish(caller.get());
        return new Upgrade(true);
    }
}
