package dev.sluice.spark.support;

import io.delta.kernel.DataWriteContext;
import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Transaction;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.types.StructType;
import io.delta.kernel.unitycatalog.UCCatalogManagedClient;
import io.delta.kernel.unitycatalog.UCTableIdentifier;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.storage.commit.TableIdentifier;
import io.delta.storage.commit.uccommitcoordinator.UCDeltaTokenBasedRestClient;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/** An unpartitioned managed table, written and read by Delta Kernel. Kernel leaves its commits unpublished. */
public final class KernelTable {
    private static final String ENGINE_NAME = "sluice-it";

    private final UCCatalogManagedClient catalog;
    private final UCTableIdentifier name;
    private final String id;
    private final String location;
    private final Engine engine;

    private KernelTable(
            UCDeltaTokenBasedRestClient client, String fullName, UUID id, String location, Map<String, String> vended) {
        String[] parts = fullName.split("\\.", 3);
        var hadoop = new Configuration();
        vended.forEach(hadoop::set);
        this.catalog = new UCCatalogManagedClient(client);
        this.name = new UCTableIdentifier(parts[0], parts[1], parts[2]);
        this.id = id.toString();
        this.location = location;
        this.engine = DefaultEngine.create(hadoop);
    }

    public static KernelTable create(Api caller, String fullName, StructType schema) throws IOException {
        var client = client(caller);
        var staged = client.createStagingTable(identifier(fullName));
        var table = new KernelTable(
                client, fullName, staged.getTableId(), staged.getLocation(), staged.getStorageProperties());

        // Kernel leaves it to its caller to meet the contract that the staging reply advertises.
        Map<String, String> contract = new HashMap<>(staged.getRequiredProperties());
        contract.values().removeIf(value -> value == null);
        staged.getRequiredProtocol()
                .getWriterFeatures()
                .forEach(feature -> contract.put("delta.feature." + feature, "supported"));

        table.catalog
                .buildCreateTableTransaction(table.id, table.location, schema, ENGINE_NAME, table.name)
                .withTableProperties(contract)
                .build(table.engine)
                .commit(table.engine, CloseableIterable.emptyIterable());
        return table;
    }

    public static KernelTable open(Api caller, String fullName) throws IOException {
        var client = client(caller);
        var loaded = client.loadTable(identifier(fullName));
        return new KernelTable(
                client, fullName, loaded.getTableId(), loaded.getLocation(), loaded.getStorageProperties());
    }

    /** Commits the rows, each a JSON object, and returns the new version. */
    public long append(String... rows) throws IOException {
        return append(latest(), rows);
    }

    /** Commits on top of a snapshot that may be stale; Kernel then has a conflict to resolve. */
    public long append(Snapshot base, String... rows) throws IOException {
        Transaction transaction =
                base.buildUpdateTableTransaction(ENGINE_NAME, Operation.WRITE).build(engine);
        Row state = transaction.getTransactionState(engine);
        var logical = KernelRows.parse(engine, base.getSchema(), List.of(rows));
        var physical = Transaction.transformLogicalData(engine, state, logical, Map.of());
        DataWriteContext target = Transaction.getWriteContext(engine, state, Map.of());
        var files = engine.getParquetHandler()
                .writeParquetFiles(target.getTargetDirectory(), physical, target.getStatisticsColumns());
        try (var actions =
                CloseableIterable.inMemoryIterable(Transaction.generateAppendActions(engine, state, files, target))) {
            return transaction.commit(engine, actions).getVersion();
        }
    }

    public void publish() {
        latest().publish(engine);
    }

    public Snapshot latest() {
        return load(Optional.empty());
    }

    public List<String> rows() throws IOException {
        return KernelRows.read(engine, latest());
    }

    public List<String> rowsAt(long version) throws IOException {
        return KernelRows.read(engine, load(Optional.of(version)));
    }

    private Snapshot load(Optional<Long> version) {
        return catalog.loadSnapshot(engine, id, location, name, version, Optional.empty());
    }

    private static UCDeltaTokenBasedRestClient client(Api caller) {
        return new UCDeltaTokenBasedRestClient(
                Map.of("uri", caller.url(), "token", caller.token()), Configuration::new);
    }

    private static TableIdentifier identifier(String fullName) {
        String[] parts = fullName.split("\\.", 3);
        return new TableIdentifier(new String[] {parts[0], parts[1]}, parts[2]);
    }
}
