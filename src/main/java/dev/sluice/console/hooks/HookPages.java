package dev.sluice.console.hooks;

import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.TableName;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.form.Field;
import dev.sluice.console.form.Field.Option;
import dev.sluice.console.form.Form;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.hooks.DryRuns;
import dev.sluice.hooks.HookFiles;
import dev.sluice.hooks.Runs;
import dev.sluice.hooks.file.ActionFile;
import dev.sluice.hooks.file.HookFile;
import dev.sluice.hooks.file.HookFile.Kind;
import dev.sluice.hooks.runs.Run;
import dev.sluice.hooks.runs.RunStatus;
import dev.sluice.hooks.runs.RunStore;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/** A catalog's hook files: the listing, the editor and dry runs. */
public class HookPages {
    private static final String EXAMPLE_ACTION = """
            name: Say what was committed
            on: post-commit
            hooks:
              - id: report
                type: lua
                properties:
                  script: |
                    print(action.event_type)
            """;

    private final Factory server;
    private final Place place;

    HookPages(Factory server, Place place) {
        this.server = server;
        this.place = place;
    }

    @Singleton
    public record Factory(Pages pages, HookFiles files, Runs runs, DryRuns dryRuns) {
        public HookPages of(Place catalog) {
            return new HookPages(this, catalog);
        }
    }

    @GET
    public Response list() {
        Pages pages = server.pages();
        RunStore.Filter filter = new RunStore.Filter(
                pages.query("action", name -> name).orElse(null),
                null,
                null,
                null,
                null,
                pages.query("status", RunStatus::valueOf).orElse(null));
        RunStore.Page runs = server.runs()
                .list(
                        pages.caller(),
                        catalog(),
                        filter,
                        pages.query(Page.AFTER, Long::parseLong).orElse(Long.MAX_VALUE),
                        Page.ROWS);
        return pages.page(place, "hooks/hooks")
                .with("actions", files(Kind.ACTION))
                .with("scripts", files(Kind.SCRIPT))
                .with("filter", filter)
                .with("statuses", List.of(RunStatus.values()))
                .rows(runs.runs(), runs.next())
                .send();
    }

    /** The file's name is a parameter, because a script's may hold slashes. Without one, the editor makes a new file. */
    @Path("/{kind:action|script}")
    public Dialog edit(@PathParam("kind") String label) {
        Kind kind = kindOf(label);
        String name = server.pages().query("name");
        // A file that has been deleted meanwhile must not cost its editor the text that is being sent.
        HookFile file = files(kind).stream()
                .filter(saved -> saved.name().equals(name))
                .findFirst()
                .orElse(null);
        Dialog dialog = dialog(file == null ? "New " + label : "Edit " + name)
                .says("A saved file applies at once. Its hooks read with the rights of whoever saved it last.");
        if (file == null) {
            dialog.asks(Field.text("name", "Name")
                    .value(name)
                    .mandatory()
                    .hint(kind == Kind.ACTION ? "Such as report.yaml." : "Such as checks/columns.lua."));
        }
        return dialog.reliesOn(file == null ? 0 : file.revision())
                .asks(Field.code("source", kind == Kind.ACTION ? "YAML" : "Lua")
                        .mandatory()
                        .value(file != null ? file.source() : kind == Kind.ACTION ? EXAMPLE_ACTION : ""))
                .on("Save", form -> save(kind, file == null ? newName(kind, form) : name, form));
    }

    @Path("/{kind:action|script}/delete")
    public Dialog delete(@PathParam("kind") String label) {
        HookFile file = file(kindOf(label), server.pages().query("name"));
        return dialog("Delete " + file.name() + "?")
                .reliesOn(file.revision())
                .says("The file cannot be restored."
                        + (file.kind() == Kind.ACTION
                                ? " Its hooks stop running at once, so what they refuse will pass."
                                : ""))
                .destructive()
                .on("Delete " + label, form -> {
                    server.files().delete(server.pages().caller(), catalog(), file.kind(), file.name());
                    return server.pages().done(home(), "Deleted " + file.name() + ".");
                });
    }

    @Path("/dry-run")
    public Dialog dryRun() {
        HookFile file = file(Kind.ACTION, server.pages().query("name"));
        List<Option> events = ActionFile.parse(file.source()).triggers().stream()
                .map(trigger -> new Option(trigger.eventType(), trigger.eventType()))
                .toList();
        return dialog("Dry run of " + file.name())
                .says(
                        "This runs the action against a real version of a table, whatever its filters say, and records nothing.")
                .asks(Field.text("table", "Table").hint("As schema.table.").mandatory())
                .asks(Field.select("event", "Event", events))
                .asks(Field.text("version", "Version").hint("Leave it empty for the latest."))
                .asks(Field.checkbox("send", "Let hooks call other servers, start exports and write objects", false))
                .on("Run", form -> {
                    DryRuns.Request request = new DryRuns.Request(
                            file.name(),
                            form.required("table", this::table),
                            form.optional("event"),
                            form.number("version", Integer.MAX_VALUE),
                            form.isChecked("send"));
                    return show(
                            form.about(
                                    "table",
                                    () -> server.dryRuns().run(server.pages().caller(), request)),
                            true);
                });
    }

    @GET
    @Path("/runs/{id}")
    public Response run(@PathParam("id") String id) {
        return show(server.runs().get(server.pages().caller(), catalog(), id), false);
    }

    @Path("/runs/{id}/rerun")
    public Dialog rerun(@PathParam("id") String id) {
        return dialog("Run again?")
                .says("The action runs for the same event as the file is now, and calls other servers again.")
                .on("Run again", form -> {
                    Run queued = server.runs().rerun(server.pages().caller(), catalog(), id);
                    return server.pages().done(home() + "/runs/" + queued.id(), "The run is queued.");
                });
    }

    private Response show(Run run, boolean isDry) {
        return server.pages()
                .page(place, "hooks/run")
                .with("title", "Run of " + run.subject().action())
                .with("run", run)
                .with("dry", isDry)
                .send();
    }

    private Response save(Kind kind, String name, Form form) {
        String source = form.verbatim("source");
        if (source.isBlank()) {
            throw form.invalid("source", "Fill this in.");
        }
        try {
            server.files()
                    .put(
                            server.pages().caller(),
                            catalog(),
                            kind,
                            name,
                            new ByteArrayInputStream(source.getBytes(StandardCharsets.UTF_8)));
        } catch (CatalogException e) {
            throw form.blame("source", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return server.pages().done(home(), "Saved " + name + ".");
    }

    private String newName(Kind kind, Form form) {
        return form.required("name", name -> {
            kind.requireName(name);
            if (files(kind).stream().anyMatch(file -> file.name().equals(name))) {
                throw ErrorKind.ALREADY_EXISTS.error("There is a file of this name already.");
            }
            return name;
        });
    }

    private TableName table(String text) {
        String[] parts = text.split("\\.", -1);
        if (parts.length != 2) {
            throw CatalogException.invalid("Write it as schema.table.");
        }
        return catalog().schema(parts[0]).table(parts[1]);
    }

    private HookFile file(Kind kind, String name) {
        return server.files().get(server.pages().caller(), catalog(), kind, name);
    }

    private List<HookFile> files(Kind kind) {
        return server.files().list(server.pages().caller(), catalog(), kind);
    }

    private Dialog dialog(String title) {
        return new Dialog(server.pages(), place, "/hooks/change", title).backTo(home());
    }

    private CatalogName catalog() {
        return new CatalogName(place.name());
    }

    private String home() {
        return place.href() + "/hooks";
    }

    private static Kind kindOf(String label) {
        return Kind.valueOf(label.toUpperCase(Locale.ROOT));
    }
}
