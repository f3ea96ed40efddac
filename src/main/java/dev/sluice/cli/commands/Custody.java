package dev.sluice.cli.commands;

import static dev.sluice.cli.client.Bodies.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.client.Route;
import dev.sluice.cli.terminal.Column;
import dev.sluice.cli.terminal.Output;
import dev.sluice.cli.terminal.Session;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Moves tables into and out of management, and recovers them after a restore of the database. */
public final class Custody {

    private Custody() {}

    @Command(name = "adopt", description = "Makes an external Delta table managed, where it lies.")
    static void adopt(
            @Mixin Session session,
            @Parameters(paramLabel = "TABLE", description = "catalog.schema.table") FullName table,
            @Option(names = "--dry-run", description = "Shows what it would do, and does nothing.") boolean dryRun) {
        handOver(
                session,
                table,
                "adopt",
                object(),
                dryRun,
                "Adopt " + table + "? Stop its writers first. Every client that goes by path is shut"
                        + " out, and the server deletes the whole folder some time after a drop.");
    }

    @Command(name = "release", description = "Makes a managed table external, where it lies.")
    static void release(
            @Mixin Session session,
            @Parameters(paramLabel = "TABLE", description = "catalog.schema.table") FullName table,
            @Option(names = "--dry-run", description = "Shows what it would do, and does nothing.") boolean dryRun,
            @Option(names = "--writers-stopped", description = "Confirms that no job is writing to the table by path.")
                    boolean writersStopped,
            @Option(
                            names = "--skip-removed-files",
                            description = "Makes no copy of removed files for a stalled RESTORE.")
                    boolean skipRemovedFiles,
            @Option(
                            names = "--late-write",
                            paramLabel = "KEEP|SET_ASIDE",
                            description = "What to do with a write by path that overwrote the adoption.")
                    @Nullable
                    String lateWrite) {
        handOver(
                session,
                table,
                "release",
                object().put("writers-stopped", writersStopped)
                        .put("skip-removed-files", skipRemovedFiles)
                        .put("late-write", lateWrite),
                dryRun,
                "Release " + table + "? Its exports are deleted, and hooks no longer see its commits.");
    }

    @Command(
            name = "recover",
            description = "Rolls the catalog forward from the logs, after a restore of its database.")
    static void recover(
            @Mixin Session session,
            @Parameters(paramLabel = "TABLE", arity = "0..1", description = "Only this table.") @Nullable
                    FullName table,
            @Option(names = "--register", paramLabel = "ID=TABLE", description = "Gives an unregistered table a name.")
                    @Nullable
                    Map<String, FullName> names,
            @Option(names = "--storage-root", paramLabel = "URL", description = "A further storage root to search.")
                    @Nullable
                    List<String> roots,
            @Option(names = "--dry-run", description = "Shows what it would do, and does nothing.") boolean dryRun) {
        ObjectNode request = object().put(
                        "table", table == null ? null : table.requireTable().toString())
                .putPOJO("storage-roots", roots);
        if (names != null) {
            names.forEach((id, name) -> request.withArrayProperty("register")
                    .addObject()
                    .put("table-id", id)
                    .put("name", name.requireTable().last())
                    .put("catalog", name.catalog())
                    .put("schema", name.schema()));
        }
        Function<Boolean, JsonNode> recovery = dry -> session.waitFor(
                "Reading the logs",
                () -> session.api().post(Route.SLUICE.child("recover"), request.put("dry-run", dry)));
        if (session.asks() && !dryRun) {
            JsonNode plan = recovery.apply(true);
            long discarded = plan.findValues("discarded-commits").stream()
                    .mapToLong(JsonNode::size)
                    .sum();
            session.confirm("Roll " + Output.count(plan.path("recovered").size(), "table") + " forward, register "
                    + plan.path("registered").size() + ", and discard " + Output.count(discarded, "commit") + "?");
        }
        showRecovery(session.out(), recovery.apply(dryRun));
    }

    private static void handOver(
            Session session, FullName table, String operation, ObjectNode request, boolean dryRun, String question) {
        Function<Boolean, JsonNode> handover = dry -> session.waitFor(
                "Reading the log of " + table,
                () -> session.api().post(table.route(operation), request.put("dry-run", dry)));
        boolean previews = session.asks() && !dryRun;
        if (previews) {
            JsonNode plan = handover.apply(true);
            if (plan.path("changed").asBoolean()) {
                session.out().warnings(plan);
                session.confirm(question);
            }
        }
        JsonNode report = handover.apply(dryRun);
        String state = !report.path("changed").asBoolean() ? "is already " : dryRun ? "would be " : "is now ";
        session.out()
                .describe(
                        report,
                        new Column(
                                "Table",
                                reply -> table + " " + state
                                        + reply.path("table-type").asText().toLowerCase(Locale.ROOT)),
                        Column.of("Version", "version"),
                        Column.of("Features added", "added-features"),
                        Column.of("Features removed", "removed-features"),
                        Column.of("Readers need", "reader-features"),
                        Column.of("Writers need", "writer-features"));
        if (!previews) {
            session.out().warnings(report);
        }
    }

    private static void showRecovery(Output out, JsonNode report) {
        out.done(
                report,
                (report.path("dry-run").asBoolean() ? "This would recover " : "Recovered ")
                        + Output.count(
                                report.path("recovered").size()
                                        + report.path("registered").size(),
                                "table") + ".");
        Column discarded = new Column(
                "DISCARDED COMMITS",
                table -> String.join(", ", table.path("discarded-commits").findValuesAsText("file-name")));
        Function<JsonNode, String> name = table -> Changes.nameOf(table).toString();
        out.section(
                report.path("recovered").valueStream(),
                new Column("RECOVERED", name),
                Column.of("FROM", "from-version"),
                Column.of("TO", "to-version"),
                discarded);
        out.section(
                report.path("registered").valueStream(),
                new Column("REGISTERED", name),
                Column.of("VERSION", "latest-version"),
                discarded);
        out.section(
                report.path("unregistered").valueStream(),
                Column.of("UNREGISTERED", "table-id"),
                Column.of("VERSION", "latest-version"),
                Column.of("STATE", "state"),
                Column.of("LOCATION", "location"));
        out.section(
                report.path("failed").valueStream(), Column.of("FAILED", "table-id"), Column.of("REASON", "reason"));
        out.section(report.path("notes").valueStream(), new Column("NOTES", JsonNode::asText));
        if (!report.path("failed").isEmpty() || !report.path("unregistered").isEmpty()) {
            throw new Failure(ExitCode.INCOMPLETE, "Some tables have failed, or need a name from --register.");
        }
    }
}
