package dev.sluice.rest.delta;

import dev.sluice.access.Target.SchemaName;
import dev.sluice.catalog.table.ScopedTable;
import dev.sluice.catalog.table.TableCreation;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableStorage;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

@Path(Routes.DELTA)
public class CreationResource {
    private enum CreatableType {
        MANAGED,
        EXTERNAL
    }

    private final TableCreation creation;
    private final Limits limits;
    private final CurrentCaller caller;

    CreationResource(TableCreation creation, Limits limits, CurrentCaller caller) {
        this.creation = creation;
        this.limits = limits;
        this.caller = caller;
    }

    @POST
    @Path(Routes.SCHEMA + "/staging-tables")
    public StagingReply stage(
            @PathParam("catalog") String catalog, @PathParam("schema") String schema, JsonValue request) {
        return StagingReply.of(creation.stage(
                caller.get(),
                new SchemaName(catalog, schema),
                request.get("name").name()));
    }

    @POST
    @Path(Routes.SCHEMA + "/tables")
    public TableReply create(
            @PathParam("catalog") String catalog, @PathParam("schema") String schema, JsonValue request) {
        SchemaName parent = new SchemaName(catalog, schema);
        TableDefinition definition = DeltaRequests.definition(request, limits);
        Location location = request.get("location").location();
        ScopedTable created = switch (request.get("table-type").constant(CreatableType.class)) {
            case MANAGED -> creation.createManaged(caller.get(), parent, location, definition);
            case EXTERNAL ->
                creation.register(
                        caller.get(), parent, TableStorage.external(TableStorage.DELTA, location), definition);
        };
        return TableReply.of(created.table());
    }
}
