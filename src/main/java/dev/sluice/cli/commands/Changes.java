package dev.sluice.cli.commands;

import static dev.sluice.cli.client.Bodies.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.client.Places;
import dev.sluice.cli.client.Route;
import dev.sluice.cli.terminal.Column;
import dev.sluice.cli.terminal.Session;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Creates, changes, drops and restores catalogs, schemas and tables. */
public final class Changes {
    private static final Route DROPPED = Route.SLUICE.child("dropped-tables");

    private Changes() {}

    @Command(
            name = "create",
            description = "Creates a catalog, a schema, a table or a view. A table without a location is managed.")
    static void create(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "A catalog, catalog.schema or catalog.schema.table.")
                    FullName name,
            @Option(names = "--comment", paramLabel = "TEXT", description = "A comment.") @Nullable String comment,
            @Option(names = "--property", paramLabel = "KEY=VALUE", description = "A property. Repeat it for more.")
                    @Nullable
                    Map<String, String> properties,
            @Option(
                            names = "--storage-root",
                            paramLabel = "URL",
                            description = "Where a catalog or a schema keeps its managed tables.")
                    @Nullable
                    String storageRoot,
            @Option(names = "--location", paramLabel = "URL", description = "An external table's folder.") @Nullable
                    String location,
            @Option(
                            names = "--format",
                            paramLabel = "FORMAT",
                            defaultValue = "delta",
                            description = "Its format. Default: delta.")
                    String format,
            @Option(
                            names = "--column",
                            paramLabel = "NAME:TYPE",
                            description =
                                    "A column and its SQL type, as in id:bigint. An external Delta table needs none.")
                    @Nullable
                    List<String> columns,
            @Option(
                            names = "--partition-by",
                            paramLabel = "COLUMN",
                            description = "A partition column. Repeat it for more.")
                    @Nullable
                    List<String> partitionColumns,
            @Option(names = "--view", paramLabel = "SQL", description = "A view's definition.") @Nullable String view) {
        ObjectNode request = name.creation().put("comment", comment).putPOJO("properties", properties);
        if (!name.isTable()) {
            if (location != null || view != null || columns != null || partitionColumns != null) {
                throw Failure.misuse(
                        "--location, --view, --column and --partition-by are for a table, whose name is catalog.schema.table.");
            }
            request.put("storage_root", storageRoot == null ? null : Places.of(storageRoot));
        } else if (storageRoot != null || (location != null && view != null)) {
            throw Failure.misuse("A table takes no --storage-root, and a view no --location.");
        } else if (location == null && view == null && columns == null) {
            throw Failure.misuse(
                    "Give a managed table a --column, an external one a --location, or a view its --view.");
        } else {
            request.put("table_type", view != null ? "VIEW" : location == null ? "MANAGED" : "EXTERNAL")
                    .put("view_definition", view)
                    .put("data_source_format", format.toUpperCase(Locale.ROOT))
                    .put("storage_location", location == null ? null : Places.of(location))
                    .putArray("columns")
                    .addAll(columns(
                            Objects.requireNonNullElse(columns, List.of()),
                            Objects.requireNonNullElse(partitionColumns, List.of())));
        }
        JsonNode created = session.api().post(name.collection(), request);
        session.out().done(created, "Created the " + name.kind() + " " + name + ".");
        if (location != null
                && format.equalsIgnoreCase("delta")
                && created.path("columns").isEmpty()) {
            session.out()
                    .note("Warning: the server found no Delta log there. For the cause, use: sluice refresh " + name);
        }
    }

    @Command(name = "set", description = "Changes the comment or properties of a catalog or a schema.")
    static void set(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "A catalog, or catalog.schema.") FullName name,
            @Option(names = "--comment", paramLabel = "TEXT", description = "A comment.") @Nullable String comment,
            @Option(
                            names = "--property",
                            paramLabel = "KEY=VALUE",
                            description = "Sets this property, and keeps the others.")
                    @Nullable
                    Map<String, String> properties) {
        if (name.isTable()) {
            throw Failure.misuse(
                    "A table's comment and properties are in its log. Change them with ALTER TABLE in an engine.");
        }
        if (comment == null && properties == null) {
            throw Failure.misuse("Give --comment or --property.");
        }
        ObjectNode request = object().put("comment", comment);
        if (properties != null) {
            ObjectNode all = session.api().get(name.classic()).withObjectProperty("properties");
            properties.forEach(all::put);
            request.set("properties", all);
        }
        session.out()
                .done(session.api().patch(name.classic(), request), "Changed the " + name.kind() + " " + name + ".");
    }

    @Command(name = "rename", description = "Renames a catalog, a schema or a table.")
    static void rename(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "A catalog, catalog.schema or catalog.schema.table.")
                    FullName name,
            @Parameters(paramLabel = "NEW", description = "The last part of its new name.") String newName) {
        JsonNode reply = name.isTable()
                ? session.api().post(name.tableIn(Route.DELTA).child("rename"), object().put("new-name", newName))
                : session.api().patch(name.classic(), object().put("new_name", newName));
        session.out().done(reply, "Renamed " + name + " to " + name.parent().child(newName) + ".");
    }

    @Command(name = "drop", description = "Drops a catalog, a schema or a table.")
    static void drop(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "A catalog, catalog.schema or catalog.schema.table.")
                    FullName name,
            @Option(names = "--force", description = "Also drops all that a catalog or a schema holds.")
                    boolean force) {
        String type = session.api().get(name.classic()).path("table_type").asText();
        if (!force && !name.isTable() && holdsAnything(session, name)) {
            throw new Failure(
                    ExitCode.REFUSED,
                    "The " + name.kind() + " " + name + " is not empty. Empty it, or drop it with --force.");
        }
        String consequence = switch (type) {
            case "MANAGED" -> " It can be restored for a time, and then its files are deleted.";
            case "EXTERNAL" -> " Its files stay, but its grants cannot be restored.";
            default ->
                force && !name.isTable() ? " All that is in it goes too, and only managed tables can be restored." : "";
        };
        session.confirm(
                "Drop the " + name.kind() + " " + name + " on " + session.api().url() + "?" + consequence);
        JsonNode reply = session.waitFor(
                "Dropping " + name, () -> session.api().delete(name.classic().with("force", force ? true : null)));
        session.out()
                .done(
                        reply,
                        "Dropped " + name + "."
                                + (type.equals("MANAGED") ? " To undo that, use: sluice restore " + name : ""));
    }

    @Command(name = "dropped", description = "Lists the dropped tables that can be restored.")
    static void dropped(@Mixin Session session) {
        session.out()
                .list(
                        droppedTables(session),
                        new Column("NAME", table -> nameOf(table).toString()),
                        Column.time("DROPPED", "dropped-time"),
                        Column.of("BY", "dropped-by"),
                        Column.time("PURGED AFTER", "purge-time"),
                        Column.of("ID", "table-id"));
    }

    @Command(name = "restore", description = "Restores a dropped managed table.")
    static void restore(
            @Mixin Session session,
            @Parameters(paramLabel = "TABLE", description = "Its name or its id.") String table,
            @Option(names = "--as", paramLabel = "NAME", description = "Another catalog.schema.table for it.") @Nullable
                    FullName newName) {
        ObjectNode request = newName == null
                ? object()
                : object().put("name", newName.requireTable().last())
                        .put("catalog", newName.catalog())
                        .put("schema", newName.schema());
        String id =
                table.contains(".") ? idOfDropped(session, FullName.parse(table).requireTable()) : table;
        JsonNode restored = session.api().post(DROPPED.child(id, "restore"), request);
        session.out().done(restored, "Restored " + nameOf(restored) + ".");
    }

    @Command(name = "refresh", description = "Reads an external Delta table's log now.")
    static void refresh(
            @Mixin Session session,
            @Parameters(paramLabel = "TABLE", description = "catalog.schema.table") FullName table) {
        JsonNode reading =
                session.waitFor("Reading the log", () -> session.api().post(table.route("refresh"), object()));
        if (reading.has("problem")) {
            throw new Failure(ExitCode.REFUSED, reading.get("problem").asText());
        }
        session.out().done(reading, table + " is at version " + reading.get("version") + ".");
    }

    static FullName nameOf(JsonNode table) {
        return new FullName(Stream.of("catalog", "schema", "name")
                .map(part -> table.path(part).asText())
                .toList());
    }

    private static List<ObjectNode> columns(List<String> given, List<String> partitionColumns) {
        List<ObjectNode> columns = given.stream().map(Changes::column).toList();
        for (String name : partitionColumns) {
            columns.stream()
                    .filter(column -> column.get("name").asText().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> Failure.misuse("--partition-by names '" + name + "', which is no --column."))
                    .put("partition_index", partitionColumns.indexOf(name));
        }
        return columns;
    }

    private static ObjectNode column(String given) {
        String[] parts = given.split(":", 2);
        if (parts.length < 2) {
            throw Failure.misuse("--column takes a name and a type, as in id:bigint, but has '" + given + "'.");
        }
        return object().put("name", parts[0]).put("type_text", parts[1]);
    }

    private static boolean holdsAnything(Session session, FullName namespace) {
        return session.api()
                .list(namespace.children().with("max_results", 1), namespace.isCatalog() ? "schemas" : "tables")
                .findAny()
                .isPresent();
    }

    private static Stream<JsonNode> droppedTables(Session session) {
        return session.api().list(DROPPED.with("max-results", Browsing.PAGE), "dropped-tables");
    }

    private static String idOfDropped(Session session, FullName name) {
        List<JsonNode> found = droppedTables(session)
                .filter(table -> nameOf(table).isWithin(name))
                .toList();
        if (found.isEmpty()) {
            throw new Failure(ExitCode.NOT_FOUND, "No dropped table that you may restore was named " + name + ".");
        }
        if (found.size() > 1) {
            throw Failure.misuse(
                    found.size() + " dropped tables were named " + name + ". Give the id of one, from: sluice dropped");
        }
        return found.get(0).get("table-id").asText();
    }
}
