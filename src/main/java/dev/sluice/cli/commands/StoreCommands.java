package dev.sluice.cli.commands;

import static dev.sluice.cli.client.Bodies.object;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.Places;
import dev.sluice.cli.client.Route;
import dev.sluice.cli.terminal.Column;
import dev.sluice.cli.terminal.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

public final class StoreCommands {
    private StoreCommands() {}

    @Command(
            name = "check-store",
            description = "Tries a store as the server and as an engine, and says which permission is missing.")
    static void checkStore(
            @Mixin Session session,
            @Parameters(
                            paramLabel = "URL",
                            arity = "0..1",
                            description = "A folder in the store. The default is the storage root.")
                    @Nullable
                    String folder) {
        JsonNode report = session.api()
                .post(
                        Route.SLUICE.child("store-checks"),
                        object().put("url", folder == null ? null : Places.of(folder)));
        session.out().describe(report, Column.of("Store", "url"), Column.of("Passed", "passed"));
        session.out()
                .section(
                        report.path("steps").valueStream(),
                        Column.of("AS", "actor"),
                        Column.of("STEP", "name"),
                        Column.of("OUTCOME", "outcome"),
                        Column.of("PROBLEM", "problem"));
        report.findValuesAsText("remedy").stream().distinct().forEach(session.out()::note);
        if (!report.path("passed").asBoolean()) {
            throw new Failure(ExitCode.REFUSED, "The store failed the check.");
        }
    }
}
