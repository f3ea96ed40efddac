package dev.sluice.rest.classic;

import dev.sluice.catalog.namespace.Metastore;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.rest.SnakeCase;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.UUID;

@Path(Routes.CLASSIC + "/metastore_summary")
public class MetastoreResource {
    @SnakeCase
    public record Summary(UUID metastoreId) {}

    private final Metastore metastore;
    private final CurrentCaller caller;

    MetastoreResource(Metastore metastore, CurrentCaller caller) {
        this.metastore = metastore;
        this.caller = caller;
    }

    @GET
    public Summary summary() {
        return new Summary(metastore.id(caller.get()));
    }
}
