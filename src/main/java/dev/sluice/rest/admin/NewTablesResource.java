package dev.sluice.rest.admin;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.catalog.table.ScopedTable;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.log.write.NewTables;
import dev.sluice.model.ClassicProperties;
import dev.sluice.model.Columns;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Limits;
import dev.sluice.model.TableMetadata;
import dev.sluice.rest.KebabCase;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.List;
import java.util.Map;

/** Creates a managed table whose version 0 the server writes. */
@Path(Routes.SLUICE)
public class NewTablesResource {
    private static final List<String> FIELDS = List.of("name", "columns", "partition-columns", "comment", "properties");

    @KebabCase
    public record Created(@JsonUnwrapped NamedTable table, String location) {}

    private final NewTables tables;
    private final Limits limits;
    private final CurrentCaller caller;

    NewTablesResource(NewTables tables, Limits limits, CurrentCaller caller) {
        this.tables = tables;
        this.limits = limits;
        this.caller = caller;
    }

    @POST
    @Path(Routes.SCHEMA + "/tables")
    public Created create(@PathParam("catalog") String catalog, @PathParam("schema") String schema, JsonValue request) {
        // A misspelt field would make a table whose partitioning cannot be put right later.
        StrictRequest.requireKnown(request, FIELDS);
        ClassicProperties properties =
                new ClassicProperties(request.get("properties").or(JsonValue::textMap, Map.of()));
        TableMetadata wanted = properties.describe(
                Columns.parse(request.get("columns"), limits),
                request.get("partition-columns").or(JsonValue::texts, List.of()),
                request.get("comment").orNull(JsonValue::text));
        ScopedTable created = tables.create(
                caller.get(),
                new SchemaName(catalog, schema),
                request.get("name").name(),
                wanted);
        return new Created(
                NamedTable.of(created.table().id(), created.name()),
                created.table().location().toString());
    }
}
