package dev.sluice.cli.importing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.client.Api;
import dev.sluice.cli.client.Bodies;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.client.Permissions;
import dev.sluice.cli.client.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds an object's grants from another server, and gives it its owner. It revokes nothing. */
final class GrantCopier {
    private static final List<String> ON_TABLE = List.of("SELECT", "MODIFY", "MANAGE");
    private static final Map<String, List<String>> ALSO_ON = Map.of(
            "table", List.of(),
            "schema", List.of("USE SCHEMA", "CREATE TABLE"),
            "catalog", List.of("USE SCHEMA", "CREATE TABLE", "USE CATALOG", "CREATE SCHEMA"));

    /** What one grantee has there and lacks here. */
    private record Missing(String grantee, List<String> privileges) {
        @Override
        public String toString() {
            return String.join(", ", privileges) + " to " + grantee;
        }
    }

    private final Api source;
    private final Api target;
    private final ImportChoices choices;
    private final ImportReport report;
    private final Copies copies;
    private final Map<String, Optional<String>> doubts = new HashMap<>();

    GrantCopier(Api source, Api target, ImportChoices choices, ImportReport report) {
        this.source = source;
        this.target = target;
        this.choices = choices;
        this.report = report;
        this.copies = new Copies(source, target);
    }

    void copy(FullName name, JsonNode original) {
        report.attempt("grants", name, () -> copyMissing(name, original));
    }

    /** The owner comes last, because the importer may lose its own rights with it. */
    private void copyMissing(FullName name, JsonNode original) {
        Permissions here = Permissions.on(target, name);
        // Absent only in a dry run, which has not created the object.
        Optional<JsonNode> present = Failure.unless(here::direct, ExitCode.NOT_FOUND);
        JsonNode held = present.orElseGet(Bodies::object);
        List<Missing> grants = assignments(name).stream()
                .map(assignment -> missing(name, assignment, held))
                .filter(missing -> !missing.privileges().isEmpty())
                .toList();
        Optional<String> newOwner = newOwner(original, held);
        if (!choices.merge && (!grants.isEmpty() || newOwner.isPresent())) {
            copies.overreach(name, original).ifPresent(reason -> {
                throw new Failure(
                        ExitCode.REFUSED,
                        reason + " To copy its grants" + (choices.owners ? " and owner" : "") + ", add --merge.");
            });
        }
        Function<String, Optional<String>> doubtAbout = present.isPresent() ? here::doubtAbout : this::doubtInDryRun;
        grants.forEach(grant -> report.attempt("grant", name, () -> {
            requireKnown(grant.grantee(), grant.toString(), doubtAbout);
            report.change(
                    "grant", name, grant.toString(), () -> here.change(grant.grantee(), "add", grant.privileges()));
        }));
        newOwner.ifPresent(owner -> report.attempt("owner", name, () -> {
            requireKnown(owner, "The owner " + owner, doubtAbout);
            report.change("owner", name, owner, () -> here.giveTo(owner));
        }));
    }

    private Optional<String> newOwner(JsonNode original, JsonNode held) {
        String owner = original.path("owner").asText("");
        if (owner.isEmpty() || owner.equals(held.path("owner").asText())) {
            return Optional.empty();
        }
        if (!choices.owners) {
            report.note("You own what you import. To give it to its owners on the other server, add --owners.");
            return Optional.empty();
        }
        return Optional.of(owner);
    }

    private List<JsonNode> assignments(FullName name) {
        return choices.noGrants
                ? List.of()
                : source.list(Route.CLASSIC.child("permissions", name.kind(), name.toString()), "privilege_assignments")
                        .toList();
    }

    /** Reports the privileges that Sluice does not have. */
    private Missing missing(FullName name, JsonNode assignment, JsonNode held) {
        String grantee = assignment.path("principal").asText();
        List<String> known = Stream.concat(ON_TABLE.stream(), ALSO_ON.getOrDefault(name.kind(), List.of()).stream())
                .toList();
        Map<Boolean, List<String>> byKnown = Bodies.texts(assignment.path("privileges")).stream()
                .map(Permissions::spelt)
                .flatMap(privilege -> privilege.equals("ALL PRIVILEGES")
                        ? known.stream().filter(part -> !part.equals("MANAGE"))
                        : Stream.of(privilege))
                .distinct()
                .collect(Collectors.partitioningBy(known::contains));
        List<String> foreign = byKnown.getOrDefault(false, List.of());
        if (!foreign.isEmpty()) {
            report.skip(
                    "grant",
                    name,
                    new Missing(grantee, foreign) + ": a " + name.kind() + " takes no such privilege here.");
        }
        List<String> lacking = new ArrayList<>(byKnown.getOrDefault(true, List.of()));
        lacking.removeAll(Permissions.of(grantee, held));
        return new Missing(grantee, lacking);
    }

    /** A grant to an unknown name makes a group of it, and its real holder could then not be created. */
    private void requireKnown(String grantee, String what, Function<String, Optional<String>> doubtAbout) {
        if (!choices.unknownNames) {
            doubts.computeIfAbsent(grantee, doubtAbout).ifPresent(doubt -> {
                throw new Failure(ExitCode.REFUSED, what + ": " + doubt + " Create it first, or add --unknown-names.");
            });
        }
    }

    /** With no object to ask about, it asks about the metastore. Only an administrator or an auditor gets an answer. */
    private Optional<String> doubtInDryRun(String grantee) {
        Permissions metastore = new Permissions(target, "metastore", "metastore");
        return Failure.unless(() -> metastore.doubtAbout(grantee), ExitCode.DENIED)
                .flatMap(doubt -> doubt);
    }
}
