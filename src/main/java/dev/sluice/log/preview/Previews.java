package dev.sluice.log.preview;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.VendTableCredential;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target;
import dev.sluice.catalog.RequestBudget;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.catalog.events.EventJournal;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.log.kernel.KernelErrors;
import dev.sluice.log.kernel.StoreEngine;
import dev.sluice.log.parquet.LeadingRows;
import dev.sluice.log.read.DataFile;
import dev.sluice.log.read.DeltaLogs;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import io.delta.kernel.Scan;
import io.delta.kernel.Snapshot;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.data.DefaultJsonRow;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Reads previews. One counts as a read of the data: it takes the right to a credential, and is recorded like one. */
@Singleton
public record Previews(
        Gate gate,
        DeltaLogs logs,
        ObjectStores stores,
        CommitSettings settings,
        EventJournal journal,
        RequestBudget budget) {
    private static final int MAX_ROWS = 50;
    private static final int MAX_COLUMNS = 30;
    private static final int MAX_FILES = 50;

    /** Deleted rows are read too, and a file can start with any number of them. */
    private static final int MAX_ROWS_READ_IN_FILE = 10_000;

    public Preview of(Caller caller, Target name) {
        Permit<VendTableCredential> permit = gate.admit(caller, new VendTableCredential(name, StorageOperation.READ));
        TableState table = permit.table().requireDelta();
        settings.requireStorage();
        stores.missingSetting(table.location()).ifPresent(missing -> {
            throw CatalogException.invalid(missing);
        });
        journal.vended(permit, EventObject.of(permit.scope()), StorageOperation.READ);
        try {
            return read(table, stores.open(table));
        } catch (IOException | RuntimeException e) {
            throw KernelErrors.explained(table.location(), e);
        }
    }

    private Preview read(TableState table, ObjectStore store) throws IOException {
        Engine engine = new StoreEngine(store);
        Snapshot snapshot = logs.latest(table).build(engine);
        StructType columns = new StructType(snapshot.getSchema().fields().stream()
                .filter(field -> Cells.canShow(field.getDataType()))
                .limit(MAX_COLUMNS)
                .toList());
        Scan scan = snapshot.getScanBuilder().withReadSchema(columns).build();
        List<List<Preview.Cell>> rows = new ArrayList<>();
        boolean complete = true;
        try (CloseableIterator<Row> files = Utils.intoRows(scan.getScanFiles(engine))) {
            for (int opened = 0; opened < MAX_FILES && rows.size() < MAX_ROWS && files.hasNext(); opened++) {
                complete &= addRows(store, engine, scan.getScanState(engine), files.next(), rows);
            }
            complete &= !files.hasNext();
        }
        return new Preview(
                snapshot.getVersion(),
                columns.fieldNames(),
                snapshot.getSchema().length() - columns.length(),
                rows,
                complete);
    }

    /** False if the file may have more. */
    private boolean addRows(ObjectStore store, Engine engine, Row state, Row listed, List<List<Preview.Cell>> rows) {
        ObjectNode entry = Json.read(JsonUtils.rowToJson(listed), ObjectNode.class);
        // The protocol reads an empty partition value as null, and Kernel would try to parse it.
        ObjectNode partition = entry.withObject("/add/partitionValues");
        partition.properties().stream()
                .filter(value -> value.getValue().asText().isEmpty())
                .forEach(value -> value.setValue(partition.nullNode()));
        Row scanFile = new DefaultJsonRow(entry, listed.getSchema());
        DataFile file = DataFile.of(entry.withObjectProperty("add").deepCopy());
        long enough = MAX_ROWS + 1 + file.deletedRows();
        try (LeadingRows stored = new LeadingRows(
                        store,
                        file,
                        ScanStateRow.getPhysicalDataReadSchema(state),
                        Math.min(enough, MAX_ROWS_READ_IN_FILE),
                        budget::reserveForTable);
                CloseableIterator<Row> live =
                        Utils.intoRows(Scan.transformPhysicalData(engine, state, scanFile, stored))) {
            while (rows.size() < MAX_ROWS && live.hasNext()) {
                rows.add(Cells.of(live.next()));
            }
            return enough <= MAX_ROWS_READ_IN_FILE && !live.hasNext();
        } catch (IOException | RuntimeException | LinkageError e) {
            CatalogException known = ExceptionUtils.throwableOfType(e, CatalogException.class);
            if (known != null) {
                throw known;
            }
            throw ErrorKind.INVALID_VALUE.error(
                    "The server cannot read the data file " + Text.quote(file.path()) + ": "
                            + Text.quote(ExceptionUtils.getRootCauseMessage(e)) + ". Query the table with an engine.",
                    e);
        }
    }
}
