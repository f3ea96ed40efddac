package dev.sluice.cli.commands;

import static dev.sluice.cli.client.Bodies.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.client.Bodies;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.client.Permissions;
import dev.sluice.cli.client.Route;
import dev.sluice.cli.terminal.Column;
import dev.sluice.cli.terminal.Session;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "hooks", description = "Saves and tests a catalog's hooks, and shows their runs.")
public final class HookCommands {
    /** Above the server's limit, so that the server names it. */
    private static final int MAX_READ_BYTES = 1 << 20;

    private HookCommands() {}

    @Command(name = "list", description = "Lists the action files and scripts.")
    static void list(
            @Mixin Session session, @Parameters(paramLabel = "CATALOG", description = "The catalog.") String catalog) {
        session.out()
                .list(
                        Stream.of("actions", "scripts")
                                .flatMap(kind -> session.api().list(of(catalog).child(kind), kind)),
                        Column.of("NAME", "name"),
                        Column.of("AUTHOR", "author"),
                        Column.time("SAVED", "updated-time"));
    }

    @Command(name = "save", description = "Saves action files and Lua scripts. They apply at once.")
    static void save(
            @Mixin Session session,
            @Parameters(paramLabel = "CATALOG", description = "The catalog.") String catalog,
            @Parameters(
                            paramLabel = "FILE",
                            arity = "1..*",
                            description = "A file, or - for standard input. A script ends in .lua.")
                    List<String> files,
            @Option(
                            names = "--name",
                            paramLabel = "NAME",
                            description =
                                    "The name for a single file. Default: a script's file name, and an action's without .yaml.")
                    @Nullable
                    String name) {
        if (name == null ? files.contains("-") : files.size() > 1) {
            throw Failure.misuse("--name goes with one file, and standard input needs it.");
        }
        // An action is refused until the scripts that it runs are there.
        Map<String, byte[]> contents = new TreeMap<>(
                Comparator.comparing((String hook) -> !isScript(hook)).thenComparing(Comparator.naturalOrder()));
        for (String file : files) {
            byte[] content = read(session, file);
            String hook = name != null
                    ? name
                    : String.valueOf(Path.of(file).getFileName()).replaceFirst("(?i)\\.ya?ml$", "");
            if (contents.put(hook, content) != null) {
                throw Failure.misuse("Two of the files would be saved as " + hook + ".");
            }
        }
        List<JsonNode> saved = new ArrayList<>();
        contents.forEach((hook, content) -> {
            try {
                saved.add(session.api().upload(fileOf(catalog, hook), content));
            } catch (Failure e) {
                saved.forEach(earlier ->
                        session.out().note("Saved " + earlier.path("name").asText() + "."));
                throw new Failure(e.code(), hook + " was not saved. " + e.getMessage(), e);
            }
        });
        session.out()
                .done(
                        Bodies.JSON.createArrayNode().addAll(saved),
                        "Saved " + String.join(", ", contents.keySet()) + " in " + catalog + ".");
    }

    @Command(name = "show", description = "Prints an action file or a script.")
    static void show(
            @Mixin Session session,
            @Parameters(paramLabel = "CATALOG", description = "The catalog.") String catalog,
            @Parameters(paramLabel = "NAME", description = "An action, or a script that ends in .lua.") String name) {
        String source = session.api().download(fileOf(catalog, name));
        if (session.out().json()) {
            session.out().done(object().put("name", name).put("source", source), "");
        } else {
            session.out().text(source);
        }
    }

    @Command(name = "delete", description = "Deletes an action file or a script.")
    static void delete(
            @Mixin Session session,
            @Parameters(paramLabel = "CATALOG", description = "The catalog.") String catalog,
            @Parameters(paramLabel = "NAME", description = "An action, or a script that ends in .lua.") String name) {
        session.api().download(fileOf(catalog, name));
        session.confirm("Delete " + name + " from the catalog " + catalog + "?");
        session.out().done(session.api().delete(fileOf(catalog, name)), "Deleted " + name + ".");
    }

    @Command(name = "test", description = "Runs an action against a table, and records nothing.")
    static void test(
            @Mixin Session session,
            @Parameters(paramLabel = "ACTION", description = "An action of the table's catalog.") String action,
            @Parameters(paramLabel = "TABLE", description = "catalog.schema.table") FullName table,
            @Option(
                            names = "--event",
                            paramLabel = "EVENT",
                            description = "One of the action's events. Default: its first.")
                    @Nullable
                    String event,
            @Option(names = "--version", paramLabel = "N", description = "A version of the table. Default: the latest.")
                    @Nullable
                    Long version,
            @Option(names = "--send", description = "Lets it call other servers and write files.") boolean send) {
        ObjectNode request = object().put("schema", table.requireTable().schema())
                .put("table", table.last())
                .put("event", event)
                .put("version", version)
                .put("send", send);
        JsonNode run = session.waitFor(
                "Running " + action,
                () -> session.api().post(of(table.catalog()).child("actions", action, "test"), request));
        showRun(session, run);
        if (run.path("status").asText().equals("failed")) {
            throw new Failure(ExitCode.REFUSED, "The action failed.");
        }
    }

    @Command(name = "runs", description = "Lists the runs, newest first, or shows one with its output.")
    static void runs(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "A catalog, a schema or a table.") FullName name,
            @Option(names = "--id", paramLabel = "ID", description = "Shows this run.") @Nullable String id,
            @Option(names = "--action", paramLabel = "NAME", description = "Only those of this action.") @Nullable
                    String action,
            @Option(names = "--status", paramLabel = "STATUS", description = "Such as failed or completed.") @Nullable
                    String status,
            @Option(
                            names = "--limit",
                            paramLabel = "N",
                            defaultValue = "50",
                            description = "Shows at most so many, or all for 0. Default: 50.")
                    int limit) {
        Route runs = of(name.catalog()).child("runs");
        if (id != null) {
            showRun(session, session.api().get(runs.child(id)));
            return;
        }
        Route wanted = runs.with("schema", name.isCatalog() ? null : name.schema())
                .with("table", name.isTable() ? name.last() : null)
                .with("action", action)
                .with("status", status)
                .with("max-results", Browsing.pageFor(limit));
        List<JsonNode> found = session.list(wanted, "runs")
                .limit(limit == 0 ? Long.MAX_VALUE : limit + 1L)
                .toList();
        if (found.isEmpty()) {
            // A misspelt name must not pass for one without runs.
            Permissions.on(session.api(), name).direct();
            if (action != null) {
                session.api().download(fileOf(name.catalog(), action));
            }
        }
        session.out()
                .list(
                        found.stream(),
                        limit,
                        Column.time("STARTED", "start-time"),
                        Column.of("ACTION", "action"),
                        Column.of("EVENT", "event"),
                        new Column(
                                "TABLE",
                                run -> run.path("schema").asText() + "."
                                        + run.path("table").asText()),
                        Column.of("VERSION", "version"),
                        Column.of("PRINCIPAL", "username"),
                        Column.of("STATUS", "status"),
                        Column.of("ID", "id"));
    }

    @Command(name = "rerun", description = "Runs the post hooks of a run again.")
    static void rerun(
            @Mixin Session session,
            @Parameters(paramLabel = "CATALOG", description = "The catalog.") String catalog,
            @Parameters(paramLabel = "ID", description = "The run's id.") String id) {
        JsonNode queued = session.api().post(of(catalog).child("runs", id, "rerun"), object());
        session.out().done(queued, "Queued as the run " + queued.path("id").asText() + ".");
    }

    private static void showRun(Session session, JsonNode run) {
        session.out()
                .describe(
                        run,
                        Column.of("Action", "action"),
                        Column.of("Event", "event"),
                        Column.of("Version", "version"),
                        Column.of("Status", "status"));
        session.out()
                .section(
                        run.path("hooks").valueStream(),
                        Column.of("HOOK", "id"),
                        Column.of("STATUS", "status"),
                        Column.of("ERROR", "error"));
        for (JsonNode hook : run.path("hooks")) {
            if (!session.out().json() && !hook.path("output").asText().isBlank()) {
                session.out()
                        .text("\nOutput of " + hook.path("id").asText() + ":\n"
                                + hook.get("output").asText().indent(2));
            }
        }
    }

    private static Route of(String catalog) {
        return Route.SLUICE.child("catalogs", catalog);
    }

    private static Route fileOf(String catalog, String name) {
        return isScript(name)
                ? of(catalog).child("scripts").child(name.split("/", -1))
                : of(catalog).child("actions", name);
    }

    private static boolean isScript(String name) {
        return name.endsWith(".lua");
    }

    /** As bytes, since the server knows the encodings that editors save. */
    private static byte[] read(Session session, String file) {
        try (InputStream content = file.equals("-") ? session.in() : new FileInputStream(file)) {
            byte[] bytes = content.readNBytes(MAX_READ_BYTES);
            if (bytes.length == 0) {
                throw Failure.misuse((file.equals("-") ? "Standard input" : file) + " is empty.");
            }
            return bytes;
        } catch (IOException e) {
            throw new Failure(ExitCode.MISUSED, "Cannot read " + e.getMessage() + ".", e);
        }
    }
}
