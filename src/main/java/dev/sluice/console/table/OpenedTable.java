package dev.sluice.console.table;

import dev.sluice.access.Action;
import dev.sluice.access.DeltaAction;
import dev.sluice.access.ExportAction;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.UpkeepAction;
import dev.sluice.catalog.table.ScopedTable;
import dev.sluice.catalog.table.Tables;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.log.write.TableComments;
import dev.sluice.model.Columns;
import dev.sluice.model.MaintenanceOperation;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.TableState;

/** A table that the viewer may see, with its place. */
record OpenedTable(TableName name, TableState state, Place place) {

    static OpenedTable of(Pages pages, Tables tables, TablePath params) {
        ScopedTable found =
                tables.load(pages.caller(), new TableName(params.catalog(), params.schema(), params.table()));
        TableName name = found.name();
        TableState table = found.table();
        Action read = new DeltaAction.ReadTable(name);
        Action readData = new DeltaAction.VendTableCredential(name, StorageOperation.READ);
        Place.Builder place =
                pages.placeOf(found.scope()).tab("Columns", "", read).tab("Properties", "/properties", read);
        boolean hasLog = table.isDelta() && !table.metadata().columns().equals(Columns.NONE);
        if (hasLog) {
            place.tab("Preview", "/preview", readData).tab("History", "/history", read);
        }
        if (table.isManaged()) {
            place.tab("Health", "/health", new UpkeepAction.ReadTableHealth(name))
                    .tab("Maintenance", "/maintenance", new UpkeepAction.ReadMaintenance(name))
                    .offer(
                            "/maintenance/new",
                            new UpkeepAction.MaintainTable(
                                    name, table.id(), MaintenanceOperation.COMPACT, false, false, null))
                    .tab("Exports", "/exports", new ExportAction.ReadExports(name))
                    .offer("/exports/new", new ExportAction.CreateExport(name))
                    .offer("/exports/delete", new ExportAction.DeleteExport(name));
        }
        place.accessAndEvents(name);
        if (table.isDelta()) {
            place.tab("Connect", "/connect", read);
        }
        if (TableComments.canChange(table)) {
            place.button("Comment", "/comment", new DeltaAction.WriteTable(name));
        }
        place.button("Rename", "/rename", new DeltaAction.RenameTable(name, table.name()));
        if (table.isManaged()) {
            place.button("Release", "/release", new UpkeepAction.ReleaseTable(name, false));
        } else if (hasLog) {
            place.button("Adopt", "/adopt", new UpkeepAction.AdoptTable(name, false));
        }
        return new OpenedTable(
                name,
                table,
                place.button("Drop", "/drop", new DeltaAction.DeleteTable(name)).build());
    }
}
