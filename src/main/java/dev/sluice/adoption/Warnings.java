package dev.sluice.adoption;

import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import java.util.ArrayList;
import java.util.List;

/** What the caller must know about a table that has changed hands. */
final class Warnings {
    static final String OTHER_CATALOG =
            "The other catalog must ratify no more commits to this table. Dropping the table"
                    + " there may delete its files: make that catalog forget it without deleting them, or leave its entry alone.";

    static final String NO_HOOKS = "The log was already managed, so no commit was made and no hook ran.";

    private Warnings() {}

    static List<String> about(TableState after) {
        return after.isManaged() ? managed(after) : released(after);
    }

    static String unlistedCommit(Location file) {
        return "The staged file " + Text.quote(file) + " is not among the commits. If the other catalog ratified it,"
                + " the take-over loses that commit. Add it to commits, or set discard-unlisted.";
    }

    static String displacedCommit(Location file) {
        return "The ratified commit " + Text.quote(file)
                + " could not be published, and is not in the table. Write it again.";
    }

    static String lateWrite(long version) {
        return "A writer by path had overwritten the adoption. Its write is now version " + version + " of the table.";
    }

    static String conflictWithLateWrite(long late, long later) {
        return "Version " + later + " was made without version " + late
                + ". They replace the same files or write the same stream, or one of them changes the metadata."
                + " The rows of both are in the table, under the later metadata."
                + " Check its columns, and look for rows that it has twice.";
    }

    private static List<String> managed(TableState table) {
        return List.of(
                "Every writer and reader that goes by path is shut out, and so is any client without the feature"
                        + " catalogManaged, such as deltalake. A write by path that is under way fails. Use the table by"
                        + " name, or read an export.",
                "Some time after the table is dropped, the server deletes everything in " + Text.quote(table.location())
                        + ". Release the table first to keep its files.");
    }

    private static List<String> released(TableState table) {
        List<String> warnings = new ArrayList<>();
        warnings.add(
                "The catalog no longer checks commits or runs hooks for them. Restart Spark sessions that have used"
                        + " the table, since they remember that it was managed.");
        if (!table.log().exports().isEmpty()) {
            warnings.add(
                    "The table's exports are deleted. Point their readers at " + Text.quote(table.location()) + ".");
        }
        if (TableLayout.isServerChosen(table.location(), table.id())) {
            warnings.add("The table stays inside a storage root, where no table can be registered. If you drop it, its"
                    + " files stay, but you must move them out of the root to register them again.");
        }
        return warnings;
    }
}
