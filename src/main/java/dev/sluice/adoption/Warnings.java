package dev.sluice.adoption;

import dev.sluice.access.UpkeepAction.ReleaseTable;
import dev.sluice.adoption.EarlierWrites.Verdict;
import dev.sluice.model.CatalogException;
import dev.sluice.model.LateWriteChoice;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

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

    static final String DAMAGED_CHECKPOINT =
            "The release deletes no checkpoint that it cannot compare with the commits."
                    + " If the latest one is damaged, move it out of the log.";

    static final String KEPT_CHECKPOINTS =
            "The release keeps a checkpoint that it cannot match with the commits. Any write"
                    + " that only this checkpoint has was never compared with later commits, so check the rows.";

    static final String KEEP_UNLESS_REPEATED = "Nothing was changed. " + repeatWith(LateWriteChoice.KEEP)
            + " If the write that is now in the log may repeat the lost one, as a stream's batch can, choose SET_ASIDE.";

    static final String MEND_FIRST =
            "Put that file back if you can, but remove no file from the table before the log is"
                    + " mended, or rows could be lost. You may also mend it without that file. "
                    + repeatWith(LateWriteChoice.KEEP);

    static final String DELETES_SPARE_COPIES =
            "The server deletes that folder a week after the adoption, unless such a job has committed.";

    private static final String SOME_ROWS_STAY =
            "A later commit has built on it, so some of its rows stay. Check which, before you run its job again.";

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

    static String deletedCopy(LateWrite late) {
        return "The table is external now, but its log is not mended, because a saved commit in "
                + Text.quote(FileCopies.parentFolder(late.store()))
                + " was deleted during the release. Put it back if you can, and call release again.";
    }

    static String gap(LateWrite late, long missing) {
        return "The log lacks "
                + Text.quote(TableLayout.publishedCommit(late.store().root(), missing))
                + ", so the write by path in version " + late.version() + " cannot be compared with later commits. Put"
                + " that file back. Or, if there is a checkpoint of version " + missing + " or later, delete the commit"
                + " of version " + (late.version() + 1)
                + " too. The release then saves the write and leaves the rows as they are.";
    }

    static String harmless(LateWrite late) {
        return "The write by path that overwrote the adoption in version " + late.version()
                + " conflicts with nothing, and readers may rely on it. " + repeatWith(LateWriteChoice.KEEP);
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

    static String earlierWrites(LateWrite late) {
        return "The write by path in version " + late.version() + " has overwritten an earlier one, which cannot simply"
                + " come back. Nothing was changed. " + repeatWith(LateWriteChoice.KEEP)
                + " That keeps the write that is now in the log.";
    }

    static String outlook(LateWriteChoice choice, EarlierWrites earlier) {
        return earlier.verdicts().stream()
                .map(Warnings::action)
                .collect(Collectors.joining(" It also ", "With " + choice + ", the release ", ""));
    }

    static String earlierWrite(Verdict verdict) {
        return "Version " + verdict.write().version() + " has also held another write by path. The release "
                + action(verdict) + " " + saved(verdict.write());
    }

    static String tooMuchToCopy() {
        return "For a week after an adoption, a release copies the table's removed and uncommitted files, in case a"
                + " stalled job still needs them. This table has over " + SpareCopies.MAX_FILES + " of them, or over "
                + SpareCopies.MAX_GIGABYTES + " GB. If no RESTORE is to bring the removed files back, call release"
                + " with skip-removed-files (sluice release --writers-stopped --skip-removed-files).";
    }

    static String spareCopies(long files, long bytes, Location copies) {
        return "The release copies the data files that a stalled job may still commit to " + Text.quote(copies)
                + " (files: " + files + ", bytes: " + bytes + ").";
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
        return other + " conflicts with " + nameOf(late) + ": " + reason + ".";
    }

    static String checkpointedWrite(LateWrite late, boolean isBuiltOn) {
        return "The write by path in version " + late.version() + " may have overwritten other changes, which"
                + " readers still see in a checkpoint. The release cannot keep both. " + SET_ASIDE
                + (isBuiltOn ? " " + SOME_ROWS_STAY : "");
    }

    static String partlySetAside(SavedWrite saved) {
        return "A writer by path has overwritten the adoption. The release takes that write out of the table. "
                + SOME_ROWS_STAY + " " + saved(saved);
    }

    static String unclearWrite(LateWrite late) {
        return "A checkpoint does not show whether it has the write by path in version " + late.version()
                + ", or one that this write has overwritten. So the release can only leave the rows as readers see them."
                + " Nothing was changed. " + repeatWith(LateWriteChoice.SET_ASIDE)
                + " That takes the write's commit out of the log and saves a copy of it.";
    }

    static String leftUnclear(SavedWrite saved) {
        return "A writer by path has overwritten the adoption. The release leaves the rows as readers see them, so check"
                + " whether they have that write, and run its job again if not. " + saved(saved);
    }

    static String builtOnLostWrite(LateWrite late) {
        return "A later commit removes a file that no commit in the log adds. It may have built on a lost write, which was"
                + " overwritten in version " + late.version() + ", so check the table for rows that are there twice.";
    }

    static String compactedWrite(LateWrite late, Location file) {
        return "The compacted log file " + Text.quote(file) + " has changes that no commit has, perhaps those of a"
                + " write that was overwritten in version " + late.version() + ". Nothing was changed. To keep them,"
                + " write a checkpoint with an engine that reads that file, such as Spark. To give them up, move the"
                + " file out of the log. Then call release again.";
    }

    static String missingFile(Inventory inventory, Location file) {
        return "The table cannot be read, because its file " + Text.quote(file) + " is missing. A write that was"
                + " overwritten in version " + inventory.version() + " may have replaced it, so look for its rows in "
                + Text.quote(FileCopies.parentFolder(inventory.store())) + ".";
    }

    static String removeByPath(String lostFile) {
        return lostFile
                + " After the release, put it back or remove it from the table by path, as deltalake's repair does.";
    }

    static String lostFile(LateWrite late, LogicalFile file) {
        return "The file " + Text.quote(file.path()) + " is missing, so the table cannot be read with " + nameOf(late)
                + ".";
    }

    static String droppedFile(LateWrite late, LogicalFile file) {
        return "A repair has removed " + Text.quote(file.path()) + " from the table, which therefore lacks rows of "
                + nameOf(late) + ". Look for them in " + Text.quote(FileCopies.parentFolder(late.store())) + ".";
    }

    static String cannotSetAside(LateWrite late, String reason) {
        return "The write in version " + late.version() + " cannot be set aside, because " + reason + ".";
    }

    private static String action(Verdict verdict) {
        String write = "the earlier write " + Text.quote(verdict.write().name());
        String action = switch (verdict.outcome()) {
            case RETURNS -> "brings " + write + " back.";
            case MUST_RETURN -> "brings " + write + " back, since the table needs it. Check the rows afterwards.";
            case LEFT_OUT -> "leaves " + write + " out. Run its job again if the rows need it.";
            case UNCHANGED ->
                "does nothing about " + write + ". Unless you have set it aside, compare the table with its copy.";
        };
        return action + verdict.obstacle().map(why -> " " + why).orElse("");
    }

    private static String nameOf(LateWrite late) {
        return late.place() == LateWrite.Place.OVERWRITTEN
                ? "that earlier write"
                : "the write by path that overwrote the adoption in version " + late.version();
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
