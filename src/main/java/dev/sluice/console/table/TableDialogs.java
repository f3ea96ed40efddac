package dev.sluice.console.table;

import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.UpkeepAction.ReleaseTable;
import dev.sluice.adoption.Adoption;
import dev.sluice.adoption.HandoverReport;
import dev.sluice.adoption.Release;
import dev.sluice.catalog.table.Tables;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.form.Field;
import dev.sluice.console.page.Formats;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Pages;
import dev.sluice.http.Routes;
import dev.sluice.log.read.ProtocolFeatures;
import dev.sluice.log.write.TableComments;
import dev.sluice.model.ManagedContract;
import dev.sluice.model.Name;
import dev.sluice.model.Protocol;
import dev.sluice.model.TableState;
import dev.sluice.retention.RetentionSettings;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The forms that change a table. */
@Path(Routes.CONSOLE + Routes.TABLE)
public class TableDialogs {
    private static final String WRITERS_STOPPED = "writers-stopped";
    private static final String SKIP_REMOVED_FILES = "skip-removed-files";

    private final Pages pages;
    private final Tables tables;
    private final TableComments comments;
    private final Adoption adoption;
    private final Release release;
    private final RetentionSettings retention;

    TableDialogs(
            Pages pages,
            Tables tables,
            TableComments comments,
            Adoption adoption,
            Release release,
            RetentionSettings retention) {
        this.pages = pages;
        this.tables = tables;
        this.comments = comments;
        this.adoption = adoption;
        this.release = release;
        this.retention = retention;
    }

    @Path("/comment")
    public Dialog comment(@BeanParam TablePath path) {
        OpenedTable table = OpenedTable.of(pages, tables, path);
        return new Dialog(pages, table.place(), "/comment", "Change the comment")
                .reliesOn(table.state().metadata().comment())
                .says(
                        table.state().isManaged()
                                ? "This commits a new version. As with COMMENT ON, a write that is under way fails and must be run again."
                                : "The table's log is not changed. If it has a comment of its own, that one comes back at its next change.")
                .asks(Field.lines("comment", "Comment")
                        .value(table.state().metadata().comment()))
                .on("Save", form -> {
                    comments.set(pages.caller(), TableId.active(table.state().id()), form.optional("comment"));
                    return pages.done(table.place().href(), "Saved.");
                });
    }

    @Path("/rename")
    public Dialog rename(@BeanParam TablePath path) {
        OpenedTable table = OpenedTable.of(pages, tables, path);
        return new Dialog(pages, table.place(), "/rename", "Rename the table")
                .says("Queries that use the old name will fail. Its grants, history and files stay as they are.")
                .asks(Field.text("name", "Name").value(table.name().table()).mandatory())
                .on("Rename table", form -> {
                    Name name = form.required("name", Name::new);
                    tables.rename(pages.caller(), table.name(), name);
                    return pages.done(
                            Links.to(Kind.TABLE, table.name().parent() + "." + name),
                            "Renamed " + table.name() + " to " + name + ".");
                });
    }

    @Path("/drop")
    public Dialog drop(@BeanParam TablePath path) {
        OpenedTable table = OpenedTable.of(pages, tables, path);
        TableState state = table.state();
        String consequence = switch (state.storage().type()) {
            case MANAGED ->
                "Whoever also has CREATE TABLE here can restore it for " + Formats.duration(retention.dropRetention())
                        + ". Then its exports and everything in " + state.location() + " are deleted for good.";
            case EXTERNAL ->
                "Its files stay in " + state.location() + ". Its grants are deleted, and cannot be restored.";
            case VIEW, METRIC_VIEW -> "Its definition and its grants are deleted, and cannot be restored.";
        };
        return new Dialog(pages, table.place(), "/drop", "Drop " + table.name() + "?")
                .says("Queries that use it will fail. " + consequence)
                .reliesOn(state.storage().type())
                .destructive()
                .on("Drop table", form -> {
                    tables.drop(pages.caller(), TableId.active(state.id()));
                    return pages.done(
                            table.place().parent().href(),
                            "Dropped " + table.name() + "."
                                    + (state.isManaged() ? " It can be restored under Dropped tables." : ""));
                });
    }

    @Path("/adopt")
    public Dialog adopt(@BeanParam TablePath path) {
        OpenedTable table = OpenedTable.of(pages, tables, path);
        return new Dialog(pages, table.place(), "/adopt", "Adopt " + table.name() + "?")
                .says(
                        "The table becomes managed where it lies, with its whole history. No data file is copied or moved.")
                .says(() -> consequences(adoption.adopt(pages.caller(), table.name(), true)))
                .destructive()
                .on("Adopt table", form -> {
                    adoption.adopt(pages.caller(), table.name(), false);
                    return pages.done(table.place().href(), "Adopted " + table.name() + ".");
                });
    }

    @Path("/release")
    public Dialog release(@BeanParam TablePath path) {
        OpenedTable table = OpenedTable.of(pages, tables, path);
        Dialog dialog = new Dialog(pages, table.place(), "/release", "Release " + table.name() + "?")
                .says("The table becomes an ordinary external one, whose files the server never deletes.")
                .says(() -> consequences(release.release(pages.caller(), new ReleaseTable(table.name(), true))));
        if (table.state().metadata().properties().containsKey(ManagedContract.ADOPTED_AT)) {
            dialog.asks(Field.checkbox(WRITERS_STOPPED, "Every job that wrote to it by path has ended", false));
            dialog.asks(
                    Field.checkbox(SKIP_REMOVED_FILES, "Make no copy of removed files for a stalled RESTORE", false));
        }
        return dialog.destructive().on("Release table", form -> {
            release.release(
                    pages.caller(),
                    new ReleaseTable(
                            table.name(),
                            false,
                            form.isChecked(WRITERS_STOPPED),
                            form.isChecked(SKIP_REMOVED_FILES),
                            null));
            return pages.done(table.place().href(), "Released " + table.name() + ".");
        });
    }

    private static List<String> consequences(HandoverReport dryRun) {
        Protocol protocol = dryRun.table().metadata().protocol();
        return Stream.of(
                        features("It gains the features ", dryRun.changes().addedFeatures()),
                        features("It loses the features ", dryRun.changes().removedFeatures()),
                        features(
                                "Its readers must support ",
                                protocol == null ? Set.of() : ProtocolFeatures.forReaders(protocol)),
                        dryRun.warnings().stream())
                .flatMap(sentences -> sentences)
                .toList();
    }

    private static Stream<String> features(String start, Set<String> names) {
        return names.isEmpty() ? Stream.empty() : Stream.of(start + String.join(", ", names) + ".");
    }
}
