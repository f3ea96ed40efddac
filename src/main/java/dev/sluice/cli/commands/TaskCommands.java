package dev.sluice.cli.commands;

import static dev.sluice.cli.client.Bodies.object;

import dev.sluice.cli.client.Route;
import dev.sluice.cli.terminal.Column;
import dev.sluice.cli.terminal.Session;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "tasks", description = "Shows and retries the background work.")
public final class TaskCommands {
    private static final Route TASKS = Route.SLUICE.child("tasks");

    private TaskCommands() {}

    @Command(name = "list", description = "Lists the tasks.")
    static void list(
            @Mixin Session session,
            @Option(names = "--state", paramLabel = "STATE", description = "waiting, running, retrying or dead.")
                    @Nullable
                    String state,
            @Option(names = "--kind", paramLabel = "KIND", description = "Such as publish or purge.") @Nullable
                    String kind,
            @Option(
                            names = "--limit",
                            paramLabel = "N",
                            defaultValue = "50",
                            description = "Shows at most so many, or all for 0. Default: 50.")
                    int limit) {
        Route wanted = TASKS.with("state", state == null ? null : state.toUpperCase(Locale.ROOT))
                .with("kind", kind)
                .with("max-results", Browsing.pageFor(limit));
        session.out()
                .list(
                        session.list(wanted, "tasks"),
                        limit,
                        Column.of("ID", "id"),
                        Column.of("KIND", "kind"),
                        Column.of("STATE", "state"),
                        Column.of("TABLE", "table-id"),
                        Column.of("ATTEMPTS", "attempts"),
                        Column.time("DUE", "due-time"),
                        Column.of("ERROR", "last-error"));
    }

    @Command(name = "retry", description = "Makes a task due now, even a dead one.")
    static void retry(
            @Mixin Session session, @Parameters(paramLabel = "ID", description = "The task's id.") String id) {
        session.out().done(session.api().post(TASKS.child(id, "retry"), object()), "The task is due.");
    }

    @Command(name = "delete", description = "Deletes a dead task.")
    static void delete(
            @Mixin Session session, @Parameters(paramLabel = "ID", description = "The task's id.") String id) {
        session.confirm("Delete the task " + id + "? Its work is then never done.");
        session.out().done(session.api().delete(TASKS.child(id)), "Deleted the task.");
    }
}
