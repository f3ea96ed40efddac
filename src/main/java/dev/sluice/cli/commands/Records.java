package dev.sluice.cli.commands;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.client.Route;
import dev.sluice.cli.terminal.Column;
import dev.sluice.cli.terminal.Session;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows what has happened. */
public final class Records {
    private static final int CHANGES_SHOWN = 5;

    private Records() {}

    @Command(name = "history", description = "Lists a table's versions, and who made each.")
    static void history(
            @Mixin Session session,
            @Parameters(paramLabel = "TABLE", description = "catalog.schema.table") FullName table,
            @Option(
                            names = "--limit",
                            paramLabel = "N",
                            defaultValue = "20",
                            description = "Shows at most so many, or all for 0. Default: 20.")
                    int limit) {
        session.out()
                .list(
                        session.api()
                                .list(table.route("history").with("max-results", Browsing.pageFor(limit)), "versions"),
                        limit,
                        Column.of("VERSION", "version"),
                        Column.time("TIME", "time"),
                        Column.of("PRINCIPAL", "principal"),
                        Column.of("OPERATION", "operation"),
                        new Column(
                                "FILES",
                                version -> "+" + version.path("files-added") + " -" + version.path("files-removed")),
                        Column.of("ROWS WRITTEN", "metrics/numOutputRows"),
                        new Column("SCHEMA", Records::schemaChanges));
    }

    @Command(name = "events", description = "Lists what has happened, newest first.")
    static void events(
            @Mixin Session session,
            @Parameters(
                            paramLabel = "NAME",
                            arity = "0..1",
                            description = "Only those of this object, and of all that is in it.")
                    @Nullable
                    String name,
            @Option(
                            names = "--type",
                            paramLabel = "TYPE",
                            description = "Such as commit, create, drop, grant or vend-credential.")
                    @Nullable
                    String type,
            @Option(
                            names = "--outcome",
                            paramLabel = "OUTCOME",
                            description = "succeeded, refused, conflict, denied or failed.")
                    @Nullable
                    String outcome,
            @Option(names = "--principal", paramLabel = "NAME", description = "Only what this principal did.") @Nullable
                    String principal,
            @Option(
                            names = "--object-type",
                            paramLabel = "TYPE",
                            description = "Such as table, principal or external-location.")
                    @Nullable
                    String objectType,
            @Option(names = "--since", paramLabel = "TIME", description = "From a time on, such as 2026-03-01 or 7d.")
                    @Nullable
                    Instant since,
            @Option(names = "--until", paramLabel = "TIME", description = "Before a time.") @Nullable Instant until,
            @Option(
                            names = "--limit",
                            paramLabel = "N",
                            defaultValue = "50",
                            description = "Shows at most so many, or all for 0. Default: 50.")
                    int limit) {
        Route events = Route.SLUICE
                .child("events")
                .with("object", name)
                .with("type", type)
                .with("outcome", outcome)
                .with("principal", principal)
                .with("object-type", objectType)
                .with("since", since == null ? null : Math.max(0, since.toEpochMilli()))
                .with("until", until == null ? null : Math.max(0, until.toEpochMilli()))
                .with("max-results", Browsing.pageFor(limit));
        session.out()
                .list(
                        session.list(events, "events"),
                        limit,
                        Column.time("TIME", "time"),
                        Column.of("PRINCIPAL", "principal"),
                        Column.of("TYPE", "type"),
                        Column.of("OUTCOME", "outcome"),
                        Column.of("OBJECT", "object"),
                        new Column("DETAILS", Records::details));
    }

    private static String schemaChanges(JsonNode version) {
        if (!version.has("schema-changes")) {
            return "(the earlier schema is gone)";
        }
        JsonNode changes = version.get("schema-changes");
        String more = changes.size() > CHANGES_SHOWN ? ", and " + (changes.size() - CHANGES_SHOWN) + " more" : "";
        return changes.valueStream()
                .limit(CHANGES_SHOWN)
                .map(Records::schemaChange)
                .collect(Collectors.joining(", ", "", more));
    }

    private static String schemaChange(JsonNode change) {
        String column = change.path("column").asText();
        return switch (change.path("change").asText()) {
            case "added" -> "+" + column + " " + change.path("to").asText();
            case "dropped" -> "-" + column;
            case "renamed" -> change.path("from").asText() + " renamed to " + column;
            case "comment-changed" -> column + " has another comment";
            default ->
                column + " from " + change.path("from").asText() + " to "
                        + change.path("to").asText();
        };
    }

    private static String details(JsonNode event) {
        return Stream.of(
                        event.path("count").asLong() > 1 ? event.get("count") + " times" : "",
                        event.has("version") ? "version=" + event.get("version") : "",
                        Column.plain(event.path("details")),
                        event.path("reason").asText())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
    }
}
