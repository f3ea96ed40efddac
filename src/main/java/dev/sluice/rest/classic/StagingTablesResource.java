package dev.sluice.rest.classic;

import dev.sluice.access.Securable.Kind;
import dev.sluice.catalog.table.TableCreation;
import dev.sluice.catalog.table.TableCreation.Staging;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.model.JsonValue;
import dev.sluice.model.TableState;
import dev.sluice.rest.SnakeCase;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.UUID;

@Path(Routes.CLASSIC + "/staging-tables")
public class StagingTablesResource {
    @SnakeCase
    public record StagingInfo(String name, String catalogName, String schemaName, UUID id, String stagingLocation) {}

    private final TableCreation creation;
    private final CurrentCaller caller;

    StagingTablesResource(TableCreation creation, CurrentCaller caller) {
        this.creation = creation;
        this.caller = caller;
    }

    @POST
    public StagingInfo stage(JsonValue request) {
        Staging staging = creation.stage(
                caller.get(), FullNames.schemaOf(request), request.get("name").name());
        TableState table = staging.table();
        return new StagingInfo(
                table.name().text(),
                staging.scope().get(Kind.CATALOG).name(),
                staging.scope().get(Kind.SCHEMA).name(),
                table.id(),
                table.location().toString());
    }
}
