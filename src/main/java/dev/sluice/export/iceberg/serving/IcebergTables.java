package dev.sluice.export.iceberg.serving;

import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.VendTableCredential;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableName;
import dev.sluice.catalog.RequestBudget;
import dev.sluice.catalog.location.Credentials;
import dev.sluice.catalog.table.ScopedTable;
import dev.sluice.catalog.table.Tables;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.IcebergConfig;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.model.Uniform;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.util.Iterator;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.StreamSupport;

/** The tables that Iceberg clients see: the managed ones, and those whose writer runs UniForm. */
@Singleton
public record IcebergTables(
        Gate gate,
        Tables tables,
        Credentials credentials,
        ConvertedMetadata converted,
        ObjectStores stores,
        RequestBudget budget) {
    /** The credential for a table's folder, if its store vends any. */
    public record Access(Location location, Optional<IcebergConfig> config) {}

    public record Loaded(Permit<VendTableCredential> permit, IcebergMetadata metadata, Access access) {}

    /** The metadata has the bounds of columns and the reply a credential, so a load takes the right to read the data. */
    public Loaded load(Caller caller, TableName name) {
        Permit<VendTableCredential> permit = admitReader(caller, name);
        TableState table = permit.table();
        IcebergMetadata metadata = uniformOf(table)
                .map(uniform -> IcebergMetadata.ofUniform(stores.open(table), uniform, budget))
                .orElseGet(() -> converted.of(permit));
        return new Loaded(permit, metadata, access(permit));
    }

    public Access access(Caller caller, TableName name) {
        return access(admitReader(caller, name));
    }

    public void requireExists(Caller caller, TableName name) {
        requireServed(tables.load(caller, name).table());
    }

    /** Converts nothing. */
    public Iterator<ScopedTable> list(Caller caller, SchemaName schema, String afterKey) {
        return StreamSupport.stream(
                        Spliterators.spliteratorUnknownSize(tables.list(caller, schema, afterKey), Spliterator.ORDERED),
                        false)
                .filter(listed -> isServed(listed.table()))
                .iterator();
    }

    private Permit<VendTableCredential> admitReader(Caller caller, TableName name) {
        Permit<VendTableCredential> permit = gate.admit(caller, new VendTableCredential(name, StorageOperation.READ));
        requireServed(permit.table());
        return permit;
    }

    private Access access(Permit<VendTableCredential> permit) {
        StorageCredential credential = credentials.forTable(permit);
        return new Access(credential.location(), credentials.icebergConfig(credential));
    }

    private static boolean isServed(TableState table) {
        return table.isManaged() || uniformOf(table).isPresent();
    }

    private static void requireServed(TableState table) {
        if (!isServed(table)) {
            throw ErrorKind.NO_SUCH_TABLE.error(
                    "The table " + Text.quote(table.name())
                            + " is neither managed nor written with UniForm, so it is not served as Iceberg. Adopt it, if it is a Delta table.");
        }
    }

    /** After a recovery, a managed table's pointer can be older than its log. */
    private static Optional<Uniform> uniformOf(TableState table) {
        return Optional.ofNullable(table.log().uniform())
                .filter(uniform -> Uniform.isEnabled(table.metadata()))
                .filter(uniform -> !table.isManaged()
                        || uniform.convertedVersion() == table.log().latest().version());
    }
}
