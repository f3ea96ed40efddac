package dev.sluice.model;

import java.util.UUID;

/** The paths of a managed table and its log. They contain ids and never names, so a rename moves no file. */
public final class TableLayout {
    private static final String LOG = "_delta_log";
    private static final String STAGING = LOG + "/_staged_commits";

    private TableLayout() {}

    /** The part of a storage root that belongs to the server. */
    public static Location managedArea(Location storageRoot) {
        return storageRoot.child("tables");
    }

    /** The table is one level down, so that its parent folder can hold an exported Delta log over the same files. */
    public static Location managedTable(Location storageRoot, UUID tableId) {
        return managedTableIn(managedArea(storageRoot).child(tableId.toString()));
    }

    /** The table's location within its {@code tables/<id>} folder. A purge deletes that whole folder. */
    public static Location managedTableIn(Location folder) {
        return folder.child("_table");
    }

    /** Whether the server laid the table out. Only then is the folder above the table the table's too. */
    public static boolean isServerChosen(Location table, UUID tableId) {
        return table.toString().endsWith("/tables/" + tableId + "/_table");
    }

    /** All that a purge of a managed table may delete. */
    public static Location ownedFolder(TableState table) {
        return table.isAdopted() ? table.location() : table.location().parent();
    }

    public static Location logFolder(Location table) {
        return table.child(LOG);
    }

    public static Location publishedCommit(Location table, long version) {
        return table.child(LOG + "/" + padded(version) + ".json");
    }

    public static Location lastCheckpoint(Location table) {
        return table.child(LOG + "/_last_checkpoint");
    }

    public static Location stagingFolder(Location table) {
        return table.child(STAGING);
    }

    public static Location stagedCommit(Location table, StagedCommit commit) {
        return table.child(STAGING + "/" + commit.fileName());
    }

    /** A version as the 20 digits that start the names of log files. */
    public static String padded(long version) {
        String digits = Long.toString(version);
        return "0".repeat(20 - digits.length()) + digits;
    }
}
