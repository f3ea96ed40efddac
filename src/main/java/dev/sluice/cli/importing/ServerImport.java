package dev.sluice.cli.importing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.client.Api;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.client.Route;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Walks another server through the open API alone, and makes here what it finds there. It never changes or deletes an object. */
public final class ServerImport {
    private static final int PAGE = 100;

    private final Api source;
    private final Api target;

    private final ImportReport report;
    private final TableCopier tables;
    private final GrantCopier grants;
    private final Set<FullName> wanted = new LinkedHashSet<>();
    private final Set<FullName> found = new HashSet<>();

    public ServerImport(Api source, Api target, ImportChoices choices, ImportReport report) {
        this.source = source;
        this.target = target;

        this.report = report;
        this.tables = new TableCopier(source, target, choices, report);
        this.grants = new GrantCopier(source, target, choices, report);
    }

    /** Imports the named objects, or everything if there are none. */
    public void run(List<FullName> only) {
        wanted.addAll(only);
        List<JsonNode> catalogs = source.list(Route.CLASSIC.child("catalogs").with("max_results", PAGE), "catalogs")
                .toList();
        if (catalogs.isEmpty()) {
            throw new Failure(ExitCode.NOT_FOUND, source.url() + " has no catalog that its token may see.");
        }
        for (JsonNode catalog : catalogs) {
            visit(new FullName(List.of(catalog.path("name").asText())), catalog);
        }
        only.stream()
                .filter(name -> !found.contains(name))
                .forEach(name -> report.skip(name.kind(), name, "It was not found on the other server."));
        report.note(
                "What the other server hides from its token is neither imported nor listed here. That token must see every object, and everyone's grants.");
    }

    private void visit(FullName name, JsonNode original) {
        if (!wanted.isEmpty() && wanted.stream().noneMatch(only -> name.isWithin(only) || only.isWithin(name))) {
            return;
        }
        wanted.stream()
                .filter(only -> only.isWithin(name) && name.isWithin(only))
                .forEach(found::add);
        if (!name.isTable()) {
            report.attempt(name.kind(), name, () -> copyNamespace(name, original));
        } else if (report.attempt(TableCopier.typeOf(original), name, () -> tables.copy(name, original))) {
            grants.copy(name, original);
        }
    }

    private void copyNamespace(FullName name, JsonNode original) {
        if (target.find(name.classic()).isPresent()) {
            report.present(name.kind(), name);
        } else {
            create(name, original);
        }
        Copies.children(source, name)
                .forEach(child -> visit(name.child(child.path("name").asText()), child));
        if (!name.isCatalog()) {
            skipOtherAssets(name);
        }
        grants.copy(name, original);
    }

    /** Two servers must not keep their managed tables under one root, so the storage root is not copied. */
    private void create(FullName name, JsonNode original) {
        ObjectNode request =
                name.creation().put("comment", original.path("comment").textValue());
        request.set("properties", Copies.properties(name, original));
        String root = original.path("storage_root").asText("");
        report.change(
                name.kind(),
                name,
                root.isEmpty() ? "" : "without its storage root " + root,
                () -> target.post(name.collection(), request));
    }

    private void skipOtherAssets(FullName schema) {
        if (!wanted.isEmpty() && wanted.stream().noneMatch(schema::isWithin)) {
            return;
        }
        Map.of("volume", "volumes", "function", "functions", "model", "registered_models")
                .forEach((type, field) -> {
                    Route listing = Route.CLASSIC
                            .child(type + "s")
                            .with("catalog_name", schema.catalog())
                            .with("schema_name", schema.schema());
                    Failure.unless(() -> source.list(listing, field).toList(), ExitCode.values())
                            .orElse(List.of())
                            .forEach(asset -> report.skip(
                                    type,
                                    schema.child(asset.path("name").asText()),
                                    "Sluice holds only tables and views."));
                });
    }
}
