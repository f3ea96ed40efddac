package dev.sluice.export;

import dev.sluice.log.CheckpointWriter;
import dev.sluice.log.DeltaLogs;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.storage.StoreKind;
import dev.sluice.storage.local.LocalDisk;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The Delta exporter on local disk with its cursor in memory, so that a test sees, and can cut off, each of its steps. */
final class Workbench implements ExportLedger {
    static final class CutOff extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    final List<String> steps = new ArrayList<>();
    int stepsAllowed = Integer.MAX_VALUE;
    Duration retention = Duration.ofDays(30);
    Export export;

    private final ObjectStores stores = new ObjectStores(List.of(new StoreKind() {
        @Override
        public String scheme() {
            return "file";
        }

        @Override
        public ObjectStore open(Location root) {
            return watched(new LocalDisk().open(root));
        }
    }));

    Workbench(Path folder, long firstVersion) {
        export = new Export(
                new UUID(0, 1),
                new UUID(0, 2),
                new Name("e"),
                new Export.Plan(ExportFormat.DELTA, Location.parse(folder.toString()), false, null),
                new Stamp("test", 0),
                Cursor.startingAt(firstVersion),
                false,
                0);
    }

    void catchUp(TableState table) {
        ExportSettings settings = new ExportSettings() {
            @Override
            public Optional<List<String>> roots() {
                return Optional.empty();
            }

            @Override
            public Duration logRetention() {
                return retention;
            }
        };
        new DeltaExporter(new CheckpointWriter(new ObjectStores(List.of(new LocalDisk()))), settings, Clock.systemUTC())
                .catchUp(
                        new Sources(new DeltaLogs(stores), stores).of(table),
                        stores.open(export.plan().location()),
                        new Progress(export, this));
    }

    @Override
    public boolean move(Export seen, Cursor cursor) {
        step("move");
        export = seen.at(cursor);
        return true;
    }

    @Override
    public Optional<Export> find(UUID exportId) {
        return Optional.of(export);
    }

    @Override
    public void forget(UUID exportId) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<ExportStatus> all() {
        throw new UnsupportedOperationException();
    }

    private ObjectStore watched(ObjectStore store) {
        return (ObjectStore) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ObjectStore.class}, (proxy, method, arguments) -> {
                    if (arguments != null) {
                        step(method.getName() + " " + ((Location) arguments[0]).fileName());
                    }
                    try {
                        return method.invoke(store, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private void step(String step) {
        if (steps.size() >= stepsAllowed) {
            throw new CutOff();
        }
        steps.add(step);
    }
}
