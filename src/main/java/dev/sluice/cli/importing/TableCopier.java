package dev.sluice.cli.importing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.client.Api;
import dev.sluice.cli.client.Bodies;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.client.Places;
import dev.sluice.cli.client.Route;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Registers another server's external table or view, or takes over its managed table. It fails with the reason if it cannot. */
record TableCopier(Api source, Api target, ImportChoices choices, ImportReport report) {
    private static final List<String> COPIED = List.of(
            "table_type",
            "data_source_format",
            "storage_location",
            "columns",
            "comment",
            "view_definition",
            "view_dependencies");

    /** What the other server has ratified, with the commits as Delta v1 spells them. */
    private record Ratified(long latestVersion, ArrayNode commits) {}

    static String typeOf(JsonNode table) {
        return table.path("table_type").asText().endsWith("VIEW") ? "view" : "table";
    }

    static boolean isManaged(JsonNode table) {
        return table.path("table_type").asText().equals("MANAGED");
    }

    void copy(FullName name, JsonNode original) {
        if (original.hasNonNull("row_filter")
                || !original.path("columns").findValues("mask").isEmpty()) {
            throw refusal("It has a row filter or a column mask, which Sluice would not enforce.");
        }
        Optional<JsonNode> existing = target.find(name.classic());
        if (existing.isPresent()) {
            requireSame(existing.get(), original);
            report.present(typeOf(original), name);
        } else if (isManaged(original)) {
            takeOver(name, original);
        } else {
            register(name, original);
        }
        // A step of its own, because the table is here whatever it finds.
        if (isManaged(original) && (existing.isPresent() || !report.isDryRun())) {
            report.attempt("commits", name, () -> requireNoLaterCommit(name, original));
        }
    }

    private static void requireSame(JsonNode existing, JsonNode original) {
        boolean same = typeOf(original).equals("view")
                ? existing.path("view_definition").equals(original.path("view_definition"))
                : Places.areSame(existing.path("storage_location").asText(), locationOf(original));
        if (!same) {
            throw refusal("A different table or view has this name here.");
        }
        if (isManaged(original) && !isManaged(existing)) {
            throw refusal(
                    "It is external here, but the other server manages it. Unless you have released it here, drop it"
                            + " here, which keeps its files but not its grants, and run the import again with --cut-over.");
        }
    }

    private void register(FullName name, JsonNode original) {
        ObjectNode request = name.creation();
        COPIED.forEach(field -> request.set(field, original.get(field)));
        request.set("properties", Copies.properties(name, original));
        if (typeOf(original).equals("view")) {
            request.remove(List.of("storage_location", "data_source_format"));
        } else if (report.isDryRun()) {
            requireUsable(locationOf(original));
        }
        report.change(typeOf(original), name, locationOf(original), () -> target.post(name.collection(), request));
    }

    /** Foresees a missing external location, and a folder that is in use. */
    private void requireUsable(String location) {
        Failure.unless(
                        () -> target.get(FolderImport.tablesUnder(location).with("max-results", 1)),
                        ExitCode.REFUSED,
                        ExitCode.NOT_FOUND,
                        ExitCode.UNAVAILABLE)
                .filter(found -> found.at("/tables/0/taken").asBoolean())
                .ifPresent(found -> {
                    throw FolderImport.taken(location);
                });
    }

    private void takeOver(FullName name, JsonNode original) {
        if (!original.path("data_source_format").asText().equals("DELTA")) {
            throw refusal("It is a managed table of another format than Delta. Copy its files, and register those.");
        }
        if (!choices.cutOver) {
            throw refusal("It is managed by the other server. Stop its writers, and add --cut-over.");
        }
        ObjectNode request = Bodies.object()
                .put("location", locationOf(original))
                .put("comment", original.path("comment").textValue())
                .put("discard-unlisted", choices.discardUnlisted)
                .put("dry-run", report.isDryRun())
                .set("commits", ratified(name, original).commits());
        if (report.isDryRun() && target.find(name.parent().classic()).isPresent()) {
            target.post(name.route("take-over"), request);
        } else if (report.isDryRun()) {
            requireUsable(locationOf(original));
        }
        report.change("table", name, "taken over at " + locationOf(original), () -> {
            postTakeOver(name, request);
            report.note(
                    "Do not drop or vacuum the tables that were taken over on the other server: that would delete their files.");
        });
    }

    private void postTakeOver(FullName name, JsonNode request) {
        try {
            target.post(name.route("take-over"), request);
        } catch (Failure e) {
            if (e.code() == ExitCode.UNAVAILABLE) {
                report.note("The take-over of " + name
                        + " may take effect all the same. Run the import again to find out, and to copy its grants.");
            }
            throw e;
        }
    }

    /** A writer that was not stopped can still get a commit ratified there, for a version that is another one here. */
    private void requireNoLaterCommit(FullName name, JsonNode original) {
        long takenAt = target.get(name.classic())
                .path("properties")
                .path("sluice.adoptedAtVersion")
                .asLong(Long.MAX_VALUE);
        long latest = ratified(name, original).latestVersion();
        if (latest >= takenAt) {
            throw refusal("It was taken over at version " + takenAt + ", but the other server has gone on to version "
                    + latest + ". Those writes are not in the table here. Stop their writer, and repeat them here.");
        }
    }

    private Ratified ratified(FullName name, JsonNode original) {
        return Failure.unless(() -> source.get(name.tableIn(Route.DELTA)), ExitCode.NOT_FOUND, ExitCode.REFUSED)
                .map(load -> new Ratified(load.path("latest-table-version").asLong(), commits(load)))
                .orElseGet(() -> ratifiedClassic(original));
    }

    /** For a server without Delta v1. A table that is managed in name only has all its commits in its log. */
    private Ratified ratifiedClassic(JsonNode original) {
        ObjectNode request = Bodies.object()
                .put("table_id", original.path("table_id").asText())
                .put("table_uri", locationOf(original))
                .put("start_version", 0);
        Supplier<JsonNode> ask = () -> source.send("GET", Route.CLASSIC.child("delta", "preview", "commits"), request);
        boolean holdsCommits = original.path("properties")
                .propertyStream()
                .anyMatch(property -> property.getKey().startsWith("delta.feature.catalog"));
        JsonNode reply = holdsCommits
                ? ask.get()
                : Failure.unless(ask, ExitCode.NOT_FOUND, ExitCode.REFUSED).orElseGet(Bodies::object);
        return new Ratified(reply.path("latest_table_version").asLong(), commits(reply));
    }

    private static ArrayNode commits(JsonNode reply) {
        ArrayNode commits = Bodies.JSON.createArrayNode();
        for (JsonNode commit : reply.path("commits")) {
            ObjectNode spelt = commits.addObject();
            commit.forEachEntry((field, value) -> spelt.set(field.replace('_', '-'), value));
        }
        return commits;
    }

    static String locationOf(JsonNode table) {
        return table.path("storage_location").asText("");
    }

    private static Failure refusal(String reason) {
        return new Failure(ExitCode.REFUSED, reason);
    }
}
