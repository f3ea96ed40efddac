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
import dev.sluice.cli.terminal.Output;
import dev.sluice.cli.terminal.Progress;
import dev.sluice.cli.terminal.Session;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "exports", description = "Manages a table's exports, for readers without a catalog.")
public final class ExportCommands {

    private ExportCommands() {}

    @Command(name = "list", description = "Lists a table's exports.")
    static void list(
            @Mixin Session session,
            @Parameters(paramLabel = "TABLE", description = "catalog.schema.table") FullName table) {
        session.out()
                .list(
                        session.api().list(table.route("exports"), "exports"),
                        Column.of("NAME", "name"),
                        Column.of("FORMAT", "format"),
                        Column.of("STATE", "state"),
                        Column.of("VERSION", "exported-version"),
                        Column.of("LAG", "lag"),
                        Column.of("LOCATION", "location"),
                        Column.of("ERROR", "last-error"));
    }

    @Command(name = "create", description = "Creates an export, and waits until it can be read.")
    static void create(
            @Mixin Session session,
            @Parameters(paramLabel = "TABLE", description = "catalog.schema.table") FullName table,
            @Parameters(paramLabel = "NAME", description = "The export's name.") String name,
            @Option(
                            names = "--format",
                            paramLabel = "FORMAT",
                            defaultValue = "delta",
                            description = "delta, symlink or iceberg. Default: delta.")
                    String format,
            @Option(
                            names = "--location",
                            paramLabel = "URL",
                            description = "Where to write it. Default: beside the table.")
                    @Nullable
                    String location,
            @Option(
                            names = "--version",
                            paramLabel = "N",
                            description = "Pins it to this version. Default: it follows the table.")
                    @Nullable
                    Long version,
            @Option(names = "--no-wait", description = "Returns as soon as the work is queued.") boolean noWait) {
        if (!List.of("delta", "symlink", "iceberg").contains(format)) {
            throw Failure.misuse("--format must be delta, symlink or iceberg, but is '" + format + "'.");
        }
        Route route = table.route("exports", name);
        ObjectNode request = object().put("format", format)
                .put("location", location == null ? null : Places.of(location))
                .put("version", version);
        JsonNode export = session.api().send("PUT", route, request);
        try (Progress progress = session.progress("Exporting " + table)) {
            export = progress.follow(
                    export,
                    () -> session.api().get(route),
                    status -> noWait || status.has("exported-version") || status.has("last-error"),
                    status -> Output.count(status.path("files-done").asLong(), "file"));
        }
        session.out()
                .describe(
                        export,
                        Column.of("Location", "location"),
                        Column.of("Metadata", "metadata-location"),
                        Column.of("State", "state"),
                        Column.of("Version", "exported-version"),
                        Column.of("Readers need", "reader/features"));
        if (export.has("last-error")) {
            throw new Failure(
                    ExitCode.REFUSED,
                    export.get("last-error").asText() + " The server tries again until the export is deleted.");
        }
    }

    @Command(name = "credentials", description = "Gets temporary keys that read an export and its data files.")
    static void credentials(
            @Mixin Session session,
            @Parameters(paramLabel = "TABLE", description = "catalog.schema.table") FullName table,
            @Parameters(paramLabel = "NAME", description = "The export's name.") String name) {
        session.out()
                .list(
                        session.api().list(table.route("exports", name, "credentials"), "storage-credentials"),
                        Column.of("PREFIX", "prefix"),
                        Column.of("ACCESS KEY ID", "config/s3.access-key-id"),
                        Column.of("SECRET ACCESS KEY", "config/s3.secret-access-key"),
                        Column.of("SESSION TOKEN", "config/s3.session-token"));
    }

    @Command(name = "delete", description = "Deletes an export and its files.")
    static void delete(
            @Mixin Session session,
            @Parameters(paramLabel = "TABLE", description = "catalog.schema.table") FullName table,
            @Parameters(paramLabel = "NAME", description = "The export's name.") String name) {
        Route route = table.route("exports", name);
        session.confirm("Delete the export at "
                + session.api().get(route).path("location").asText() + "? Its readers then fail.");
        JsonNode rest = session.waitFor("Deleting " + name, () -> session.api().delete(route));
        session.out()
                .done(
                        rest,
                        rest.isEmpty() ? "Deleted the export " + name + "." : "The server goes on deleting its files.");
    }
}
