package dev.sluice.rest;

import dev.sluice.access.Target.TableName;
import dev.sluice.http.Routes;
import jakarta.ws.rs.PathParam;

/** The path parameters of {@link Routes#TABLE}. */
public record TableParams(
        @PathParam("catalog") String catalog,
        @PathParam("schema") String schema,
        @PathParam("table") String table) {
    public TableName name() {
        return new TableName(catalog, schema, table);
    }
}
