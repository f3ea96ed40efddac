package dev.sluice.rest.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sluice.access.Target.TableName;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.model.Ids;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.rest.KebabCase;
import dev.sluice.rest.Page;
import dev.sluice.retention.DroppedTables;
import dev.sluice.retention.Retention;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Path(Routes.SLUICE)
public class DroppedTablesResource {
    @KebabCase
    record Entry(@JsonUnwrapped NamedTable table, String droppedBy, long droppedTime, long purgeTime) {}

    private final DroppedTables tables;
    private final CurrentCaller caller;

    DroppedTablesResource(DroppedTables tables, CurrentCaller caller) {
        this.tables = tables;
        this.caller = caller;
    }

    @GET
    @Path("/dropped-tables")
    public Response list(@BeanParam PageParams paging) {
        Page page = paging.page();
        Retention.Position after = page.after(Retention.Position::parse).orElse(Retention.Position.START);
        return page.stream(
                "dropped-tables",
                tables.list(caller.get(), after),
                drop -> drop.value().position().toString(),
                drop -> entry(drop.value()));
    }

    @POST
    @Path("/dropped-tables/{table-id}/restore")
    public NamedTable restore(@PathParam("table-id") String tableId, @Nullable JsonValue body) {
        UUID id = Ids.parse("table-id", tableId);
        JsonValue request = body != null && body.isPresent() ? body : JsonValue.root(Json.object());
        TableName restored = tables.restore(
                caller.get(),
                id,
                new DroppedTables.Destination(
                        request.get("catalog").orNull(JsonValue::name),
                        request.get("schema").orNull(JsonValue::name),
                        request.get("name").orNull(JsonValue::name)));
        return NamedTable.of(id, restored);
    }

    private Entry entry(Retention.Drop drop) {
        String[] name = drop.fullName().split("\\.", -1);
        return new Entry(
                new NamedTable(drop.tableId(), name[0], name[1], name[2]),
                drop.stamp().by(),
                drop.stamp().at(),
                tables.purgeTime(drop));
    }
}
