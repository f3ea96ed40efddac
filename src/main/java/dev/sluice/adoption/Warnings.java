package dev.sluice.adoption;

import dev.sluice.access.UpkeepAction.ReleaseTable;
import dev.sluice.model.CatalogException;
import dev.sluice.model.LateWriteChoice;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the caller must know about a table that has changed hands. */
final class Warnings {
    static final String OTHER_CATALOG =
            "The other catalog must ratify no more commits to this table. Dropping the table"
                    + " there may delete its files: make that catalog forget it without deleting them, or leave its entry alone.";

    static final String NO_HOOKS = "The log was already managed, so no commit was made and no hook ran.";

    static final String STALLED_WRITERS =
            "The table was adopted less than a week ago. A job that was writing by path then could still overwrite the"
                    + " adoption, and readers might not see its rows. Make sure that every such job has"
                    + " ended, and call release with writers-stopped (sluice release --writers-stopped).";

    static final String RUNNING_WRITERS =
            "A writer by path has overwritten the adoption, and the log can be mended only while nothing writes to it."
                    + " Stop the table's writers, and call release with writers-stopped (sluice release --writers-stopped).";

    static final String ENDS_WATCH = "To end this task, call release while the table is external.";

    static final String SET_ASIDE = "Nothing was changed. " + repeatWith(LateWriteChoice.SET_ASIDE)
            + " That takes the write out of the table and saves a copy of it.";

    static final String KEEP =
            repeatWith(LateWriteChoice.KEEP) + " That leaves the write in the table, so check the rows afterwards.";

    static final String EITHER =
            "Readers see that write, and later writers may have. If the table's rows are right, leave them so. "
                    + repeatWith(LateWriteChoice.KEEP)
                    + " If they are not, choose SET_ASIDE, which takes the write out and saves a copy.";

    static final String CONFIRM = "Nothing was changed yet. " + repeatWith(LateWriteChoice.KEEP)
            + " That agrees to this, and keeps the write that is now in the log. If the two conflict, you may choose"
            + " SET_ASIDE instead, which takes that one out in favour of the earlier.";

    static final String DAMAGED_CHECKPOINT =
            "The release deletes no checkpoint that it cannot compare with the commits."
                    + " If the latest one is damaged, move it out of the log.";

    static final String PUT_BACK =
            "Put the file back, or remove it from the table by path, as deltalake's repair does.";

    private Warnings() {}

    static List<String> about(TableState after) {
        return after.isManaged() ? managed(after) : released(after);
    }

    /** A dry run gets the refusal as a warning. */
    static List<String> refuseUnlessDryRun(ReleaseTable request, String refusal) {
        if (request.dryRun()) {
            return List.of(refusal);
        }
        throw CatalogException.invalid(refusal);
    }

    static String unlistedCommit(Location file) {
        return "The staged file " + Text.quote(file) + " is not among the commits. If the other catalog ratified it,"
                + " the take-over loses that commit. Add it to commits, or set discard-unlisted.";
    }

    static String displacedCommit(Location file) {
        return "The ratified commit " + Text.quote(file)
                + " could not be published, and is not in the table. Write it again.";
    }

    static String overwritten(TableState table) {
        return "A writer by path has overwritten the commit that adopted table " + Text.quote(table.name())
                + ", and readers may not see that write. Stop the table's writers, and call release with writers-stopped"
                + (table.isManaged()
                        ? ", and then adopt. Until then the table takes no commits."
                        : ", which mends the log. Until then, run no VACUUM on it.");
    }

    static String remaining(LateWrite late) {
        return "A writer by path has also overwritten the adoption in version " + late.version()
                + ". Call release again, with writers-stopped and without late-write.";
    }

    static String harmless(LateWrite late) {
        return "The write by path that overwrote the adoption in version " + late.version()
                + " conflicts with nothing, and readers may rely on it. Call release without late-write, which keeps it.";
    }

    static String stranded(SavedWrite saved) {
        return "A writer by path has overwritten the adoption in version " + saved.version()
                + ", and the log was cleaned up past it. The table may lack that write, so compare it with the copy. "
                + saved(saved)
                + saved.missingFile()
                        .map(file -> " Its file " + Text.quote(file) + " was deleted before it could be copied.")
                        .orElse("");
    }

    static String unseen(long version, Location copies) {
        return "A clean-up has deleted the adoption in version " + version + " from the log, so a stalled job may have"
                + " committed there unseen. " + leftCopies(copies);
    }

    static String leftCopies(Location copies) {
        return "If the table lacks a job's rows, look for them in " + Text.quote(copies)
                + ". That folder also holds removed rows. Delete it yourself, once the adoption-watch task has ended.";
    }

    static String otherWrite(SavedWrite saved) {
        return "Version " + saved.version()
                + " has also held another write by path. Unless you have set that one aside,"
                + " compare the table with its copy. " + saved(saved);
    }

    static String earlierWrite(SavedWrite saved, boolean returns, Optional<String> obstacle) {
        String outcome = returns
                ? "brings it back into the table" + (obstacle.isPresent() ? ", which needs it. Check the rows." : ".")
                : "leaves it out. Check the rows, and run its job again.";
        return "Version " + saved.version() + " has also held an earlier write by path. "
                + obstacle.map(why -> why + " ").orElse("") + "The release " + outcome + " " + saved(saved);
    }

    static String tooMuchToCopy() {
        return "For a week after an adoption, a release copies the table's removed and uncommitted files, in case a"
                + " stalled job still needs them. This table has over " + SpareCopies.MAX_FILES + " of them, or over "
                + SpareCopies.MAX_GIGABYTES + " GB. If no RESTORE is to bring the removed files back, call release"
                + " with skip-removed-files (sluice release --writers-stopped --skip-removed-files).";
    }

    static String spareCopies(long files, long bytes, Location copies) {
        return "The release copies the data files that a stalled job may still commit to " + Text.quote(copies)
                + " (files: " + files + ", bytes: " + bytes + "). The server deletes that folder a week after the"
                + " adoption, unless such a job has committed.";
    }

    static String droppedHeader(LateWrite late) {
        return "Later writers went by other metadata than that write's, and theirs holds. If the table's files do not fit it,"
                + " restore the table to version " + late.version() + " by path.";
    }

    static String kept(LateWrite late) {
        return "A writer by path has overwritten the adoption. The release keeps its write, as version "
                + late.version() + " of the table.";
    }

    static String setAside(SavedWrite saved) {
        return "A writer by path has overwritten the adoption. The release takes that write out of the table, so run its job"
                + " again afterwards. " + saved(saved);
    }

    static String saved(SavedWrite saved) {
        return "What is left of its new data files is saved in "
                + Text.quote(saved.files().folder()) + ", and its commit beside that folder.";
    }

    static String conflict(LateWrite late, String other, String reason) {
        return other + " conflicts with the write by path that overwrote the adoption in version " + late.version()
                + ": " + reason + ".";
    }

    static String checkpointedWrite(LateWrite late) {
        return "The write by path in version " + late.version() + " seems to have overwritten other changes, which"
                + " readers still see in a checkpoint. The table cannot have both. " + SET_ASIDE;
    }

    static String compactedWrite(LateWrite late, Location file) {
        return "The compacted log file " + Text.quote(file)
                + " has changes that no commit has, perhaps those of a write"
                + " that was overwritten in version " + late.version() + ". Nothing was changed. To keep them, write a"
                + " checkpoint with an engine that reads that file, such as Spark. To give them up, move the file out of"
                + " the log. Then call release again.";
    }

    static String missingFile(LateWrite late, Location file) {
        return "The table cannot be read, because its file " + Text.quote(file) + " is missing. A write that was"
                + " overwritten in version " + late.version() + " may have replaced it, so look for its rows in "
                + Text.quote(FileCopies.parentFolder(late.store())) + ". " + PUT_BACK;
    }

    static String lostFile(LateWrite late, LogicalFile file) {
        return "A write by path overwrote the adoption in version " + late.version() + ". It adds "
                + Text.quote(file.path()) + ", which is missing, so the table cannot be read with it.";
    }

    static String cannotSetAside(LateWrite late, String reason) {
        return "The write in version " + late.version() + " cannot be set aside, because " + reason + ".";
    }

    private static String repeatWith(LateWriteChoice choice) {
        return "Call release with late-write " + choice + " (sluice release --writers-stopped --late-write " + choice
                + ").";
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
