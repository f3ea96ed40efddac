package dev.sluice.cli.commands;

import dev.sluice.cli.client.Api;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.client.Places;
import dev.sluice.cli.importing.FolderImport;
import dev.sluice.cli.importing.ImportChoices;
import dev.sluice.cli.importing.ImportReport;
import dev.sluice.cli.importing.ServerImport;
import dev.sluice.cli.terminal.Session;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Brings tables in from another server, or from a folder.")
public final class ImportCommands {

    private ImportCommands() {}

    @Command(
            name = "server",
            description =
                    "Copies catalogs, schemas, tables, views and grants from another Unity Catalog server. It changes nothing there.")
    static void server(
            @Mixin Session session,
            @Parameters(paramLabel = "URL", description = "The other server.") String source,
            @Option(
                            names = "--source-token",
                            paramLabel = "TOKEN",
                            description = "Its bearer token. Prefer SLUICE_SOURCE_TOKEN.")
                    @Nullable
                    String sourceToken,
            @Option(
                            names = "--only",
                            paramLabel = "NAME",
                            description = "A catalog, a schema or a table. Repeat it for more.")
                    @Nullable
                    List<FullName> only,
            @Mixin ImportChoices choices,
            @Option(names = "--dry-run", description = "Shows what it would do, and does nothing.") boolean dryRun) {
        choices.requireConsistent();
        Api other = new Api(source, session.setting(sourceToken, "SLUICE_SOURCE_TOKEN"));
        if (choices.cutOver && !dryRun) {
            session.confirm(
                    "Take over the managed tables of " + other.url() + "? Their writers must have stopped, and nobody"
                            + " may drop or vacuum them there afterwards, which would delete their files. Here too, the server"
                            + " deletes a table's whole folder some time after a drop, and there is no other copy.");
        }
        ImportReport.of(
                session,
                dryRun,
                report -> new ServerImport(other, session.api(), choices, report)
                        .run(Objects.requireNonNullElse(only, List.of())));
    }

    @Command(name = "folder", description = "Registers every Delta table under a folder as an external table.")
    static void folder(
            @Mixin Session session,
            @Parameters(paramLabel = "FOLDER", description = "A path or a URL that the server can read.") String folder,
            @Option(
                            names = "--into",
                            paramLabel = "NAME",
                            required = true,
                            description = "A schema, or a catalog whose schemas the first level of folders names.")
                    FullName into,
            @Option(names = "--dry-run", description = "Shows what it would do, and does nothing.") boolean dryRun) {
        if (into.isTable()) {
            throw Failure.misuse("--into takes a catalog, or catalog.schema.");
        }
        ImportReport.of(
                session, dryRun, report -> new FolderImport(session.api(), into, report).run(Places.of(folder)));
    }
}
