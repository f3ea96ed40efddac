package dev.sluice.cli.commands;

import static dev.sluice.cli.client.Bodies.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.client.Route;
import dev.sluice.cli.terminal.Column;
import dev.sluice.cli.terminal.Session;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Looks at what the catalog holds. */
public final class Browsing {
    static final int PAGE = 1000;

    private Browsing() {}

    @Command(name = "ls", description = "Lists the catalogs, the schemas of one, or the tables of a schema.")
    static void ls(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", arity = "0..1", description = "A catalog, or catalog.schema.") @Nullable
                    FullName name) {
        Column owner = Column.of("OWNER", "owner");
        Column comment = Column.brief("COMMENT", "comment");
        if (name == null || name.isCatalog()) {
            Stream<JsonNode> found = name == null
                    ? session.api().list(Route.CLASSIC.child("catalogs").with("max_results", PAGE), "catalogs")
                    : session.api().list(name.children().with("max_results", PAGE), "schemas");
            session.out().list(found, Column.of("NAME", "full_name"), owner, comment);
        } else if (name.isTable()) {
            throw Failure.misuse(name + " is a table. To see its columns, use: sluice describe " + name);
        } else {
            Route tables = name.children().with("max_results", PAGE).with("omit_columns", true);
            session.out()
                    .list(
                            session.api().list(tables, "tables"),
                            Column.of("NAME", "full_name"),
                            Column.of("TYPE", "table_type"),
                            Column.of("FORMAT", "data_source_format"),
                            owner,
                            comment);
        }
    }

    @Command(name = "describe", description = "Shows a catalog, a schema, or a table with its columns.")
    static void describe(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "A catalog, catalog.schema or catalog.schema.table.")
                    FullName name) {
        ObjectNode found = (ObjectNode) session.api().get(name.classic());
        if (found.path("table_type").asText().equals("MANAGED")) {
            JsonNode loaded = session.api().get(name.tableIn(Route.DELTA));
            found.set("latest_version", loaded.get("latest-table-version"));
            found.putArray("unpublished_versions").addAll(loaded.path("commits").findValues("version"));
        }
        session.out()
                .describe(
                        found,
                        Column.of("Name", "full_name"),
                        Column.of("Type", "table_type"),
                        Column.of("Format", "data_source_format"),
                        Column.of("Comment", "comment"),
                        Column.of("Owner", "owner"),
                        Column.of("Location", "storage_location"),
                        Column.of("Id", name.isCatalog() ? "id" : name.kind() + "_id"),
                        Column.of("Version", "latest_version"),
                        Column.of("Unpublished", "unpublished_versions"),
                        Column.of("Definition", "view_definition"),
                        Column.time("Created", "created_at"),
                        Column.of("Created by", "created_by"),
                        Column.time("Updated", "updated_at"),
                        Column.of("Updated by", "updated_by"));
        session.out()
                .section(
                        found.path("columns").valueStream(),
                        Column.of("COLUMN", "name"),
                        Column.of("TYPE", "type_text"),
                        Column.of("NULLABLE", "nullable"),
                        new Column("PARTITION", column -> column.hasNonNull("partition_index") ? "yes" : ""),
                        Column.of("COMMENT", "comment"));
        session.out()
                .section(
                        found.path("properties")
                                .propertyStream()
                                .sorted(Map.Entry.comparingByKey())
                                .map(property ->
                                        object().put("key", property.getKey()).set("value", property.getValue())),
                        Column.of("PROPERTY", "key"),
                        Column.of("VALUE", "value"));
    }

    @Command(name = "search", description = "Finds catalogs, schemas, tables and columns by name or comment.")
    static void search(
            @Mixin Session session,
            @Parameters(paramLabel = "TEXT", description = "Any part of one, in any letter case.") String text,
            @Option(
                            names = "--limit",
                            paramLabel = "N",
                            defaultValue = "50",
                            description = "Shows at most so many, or all for 0. Default: 50.")
                    int limit) {
        session.out()
                .list(
                        session.api()
                                .list(
                                        Route.SLUICE
                                                .child("search")
                                                .with("q", text)
                                                .with("max-results", pageFor(limit)),
                                        "results"),
                        limit,
                        Column.of("TYPE", "type"),
                        Column.of("NAME", "full-name"),
                        Column.of("COLUMN", "column"),
                        Column.brief("COMMENT", "comment"));
    }

    @Command(name = "whoami", description = "Shows whose token this is.")
    static void whoami(@Mixin Session session) {
        session.out()
                .describe(
                        session.api().get(Route.SLUICE.child("me")),
                        Column.of("Name", "name"),
                        Column.of("Groups", "groups"),
                        Column.of("Administrator", "administrator"),
                        new Column("Server", me -> session.api().url()));
    }

    /** One more than is shown, to tell whether there are more. */
    static int pageFor(int limit) {
        return limit == 0 || limit >= PAGE ? PAGE : limit + 1;
    }
}
