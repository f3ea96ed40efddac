package dev.sluice.console.catalog;

import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.catalog.table.ScopedTable;
import dev.sluice.catalog.table.TableCreation;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.form.Field;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.log.write.NewTables;
import dev.sluice.mirror.ExternalLogs;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ClassicProperties;
import dev.sluice.model.Columns;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableStorage;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The two ways to add a table to a schema. */
@Singleton
record NewTableDialogs(
        Pages pages, NewTables managedTables, TableCreation creation, ExternalLogs externalLogs, Limits limits) {

    Dialog managed(Place place, SchemaName schema) {
        return new Dialog(pages, place, "/new-table", "New table")
                .says("This makes an empty managed Delta table. Write its rows with an engine.")
                .asks(Field.text("name", "Name")
                        .hint("No dots, slashes or spaces.")
                        .mandatory())
                .asks(
                        Field.code("columns", "Columns")
                                .mandatory()
                                .hint(
                                        "One on each line, with its SQL type, as in: total decimal(10,2) or tags array<string>. NOT NULL and COMMENT may follow. A name with spaces needs backticks, and DuckDB cannot write such a table."))
                .asks(Field.lines("partitions", "Partition columns").hint("One on each line. Most tables need none."))
                .asks(Field.lines("comment", "Comment"))
                .asks(Field.lines("properties", "Properties").hint("One key=value on each line."))
                .on("Create table", form -> {
                    Name name = form.required("name", Name::new);
                    Columns columns = form.required("columns", new ColumnLines(limits)::parse);
                    List<String> partitions = form.lines("partitions", column -> column);
                    form.about(
                            "partitions",
                            () -> checked(new ClassicProperties(Map.of()).describe(columns, partitions, null)));
                    Map<String, String> properties = new LinkedHashMap<>();
                    form.lines("properties", NewTableDialogs::property)
                            .forEach(entry -> properties.put(entry.getKey(), entry.getValue()));
                    TableMetadata table = form.about(
                            "properties",
                            () -> new ClassicProperties(properties)
                                    .describe(columns, partitions, form.optional("comment")));
                    return created(managedTables.create(pages.caller(), schema, name, table), "Created ");
                });
    }

    Dialog external(Place place, SchemaName schema) {
        return new Dialog(pages, place, "/register-table", "Register a table")
                .says(
                        "This lists an existing Delta table as an external one. Its files stay as they are. To have the server manage it, adopt it afterwards.")
                .asks(Field.text("name", "Name").mandatory())
                .asks(
                        Field.text("location", "Location")
                                .mandatory()
                                .hint(
                                        "The folder that holds _delta_log. An external location must cover it, on which you have CREATE EXTERNAL TABLE."))
                .on("Register table", form -> {
                    TableDefinition definition =
                            new TableDefinition(form.required("name", Name::new), TableMetadata.EMPTY, null, null);
                    TableStorage storage =
                            TableStorage.external(TableStorage.DELTA, form.required("location", Location::parse));
                    try {
                        return created(
                                externalLogs.completed(creation.register(pages.caller(), schema, storage, definition)),
                                "Registered ");
                    } catch (CatalogException e) {
                        throw e.kind() == ErrorKind.TABLE_EXISTS ? e : form.blame("location", e);
                    }
                });
    }

    private Response created(ScopedTable table, String verb) {
        String warning = table.table().metadata().columns().fields().isEmpty()
                ? " The server found no Delta log there. If the location is wrong, drop the table and register it again."
                : "";
        return pages.done(Links.to(Kind.TABLE, table.name().toString()), verb + table.name() + "." + warning);
    }

    private TableMetadata checked(TableMetadata table) {
        table.check(limits);
        NewTables.requirePartitionable(table);
        return table;
    }

    private static Map.Entry<String, String> property(String line) {
        String[] parts = line.split("=", 2);
        if (parts.length < 2) {
            throw CatalogException.invalid("Write key=value, and not " + Text.quote(line) + ".");
        }
        return Map.entry(parts[0].strip(), parts[1].strip());
    }
}
