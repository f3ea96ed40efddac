package dev.sluice.console.table;

import jakarta.ws.rs.PathParam;

/** The path parameters of {@link Routes#TABLE}. */
public record TablePath(
        @PathParam("catalog") String catalog,
        @PathParam("schema") String schema,
        @PathParam("table") String table) {}
