package dev.sluice.cli.importing;

import static dev.sluice.cli.client.Bodies.object;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.Route;
import dev.sluice.cli.terminal.Column;
import dev.sluice.cli.terminal.Output;
import dev.sluice.cli.terminal.Progress;
import dev.sluice.cli.terminal.Session;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What an import has done with each thing that it found. It is printed even if the import breaks off. */
public final class ImportReport {
    private static final String SKIPPED = "skipped";
    private static final String PRESENT = "present";

    private final List<JsonNode> lines = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Progress progress;
    private final boolean dryRun;

    private ImportReport(Progress progress, boolean dryRun) {
        this.progress = progress;
        this.dryRun = dryRun;
    }

    public static void of(Session session, boolean dryRun, Consumer<ImportReport> work) {
        // A bad token or address must end the import, and not be the reason for skipping everything.
        session.api().get(Route.SLUICE.child("me"));
        Progress progress = session.progress("Importing");
        ImportReport report = new ImportReport(progress, dryRun);
        try (progress) {
            work.accept(report);
        } finally {
            report.print(session.out());
        }
        if (report.count(SKIPPED) > 0) {
            throw new Failure(ExitCode.INCOMPLETE, "Remove the causes of what was skipped, and run the import again.");
        }
    }

    boolean isDryRun() {
        return dryRun;
    }

    /** Unless this is a dry run, makes the change. Then notes it. */
    void change(String type, Object name, String detail, Runnable change) {
        if (!dryRun) {
            change.run();
        }
        add(type, name, dryRun ? "to import" : "imported", detail);
    }

    void present(String type, Object name) {
        add(type, name, PRESENT, "");
    }

    void skip(String type, Object name, String reason) {
        add(type, name, SKIPPED, reason);
    }

    /** An error from either server skips only this step, and returns false. A lost connection ends the import. */
    boolean attempt(String type, Object name, Runnable step) {
        progress.update(lines.size() + " done, at " + name);
        try {
            step.run();
            return true;
        } catch (Failure e) {
            if (e.isLostConnection()) {
                throw new Failure(
                        e.code(), "The import stopped at " + name + ", and can be run again. " + e.getMessage(), e);
            }
            skip(type, name, e.getMessage());
            return false;
        }
    }

    void note(String sentence) {
        notes.add(sentence);
    }

    private void add(String type, Object name, String outcome, String detail) {
        lines.add(object().put("outcome", outcome)
                .put("type", type)
                .put("name", name.toString())
                .put("detail", detail));
    }

    private long count(String outcome) {
        return lines.stream()
                .filter(line -> line.get("outcome").asText().equals(outcome))
                .count();
    }

    private void print(Output out) {
        if (lines.isEmpty() && !out.json()) {
            return;
        }
        out.list(
                lines.stream(),
                Column.of("OUTCOME", "outcome"),
                Column.of("TYPE", "type"),
                Column.of("NAME", "name"),
                Column.of("DETAIL", "detail"));
        notes.forEach(out::note);
        out.note((lines.size() - count(PRESENT) - count(SKIPPED)) + (dryRun ? " to import, " : " imported, ")
                + count(PRESENT) + " present, " + count(SKIPPED) + " skipped."
                + (dryRun ? " This was a dry run." : ""));
    }
}
