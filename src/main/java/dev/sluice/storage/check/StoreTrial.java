package dev.sluice.storage.check;

import static dev.sluice.storage.StorePermission.DELETE;
import static dev.sluice.storage.StorePermission.LIST;
import static dev.sluice.storage.StorePermission.PROBE;
import static dev.sluice.storage.StorePermission.PROBE_EXTERNAL_PATH;
import static dev.sluice.storage.StorePermission.READ;
import static dev.sluice.storage.StorePermission.USE_VENDED;
import static dev.sluice.storage.StorePermission.VEND;
import static dev.sluice.storage.StorePermission.WRITE;
import static dev.sluice.storage.check.Steps.expect;
import static dev.sluice.storage.check.StoreReport.Actor.ENGINE;
import static dev.sluice.storage.check.StoreReport.Actor.SERVER;

import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.StoreKind;
import dev.sluice.storage.check.StoreReport.Actor;
import dev.sluice.storage.check.StoreReport.Step;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One check, in a new folder that stands for two tables: {@code t1}, and the sibling {@code t10} whose name starts the same. */
final class StoreTrial {
    interface Vendor {
        StorageCredential vend(Location folder, StorageOperation operation, boolean asManagedTable);
    }

    private static final String FIRST = "first";

    private final StoreKind kind;
    private final Location folder;
    private final Location table;
    private final Location sibling;
    private final Vendor vendor;
    private final Steps steps;

    StoreTrial(StoreKind kind, Location folder, Vendor vendor) {
        this.kind = kind;
        this.folder = folder;
        this.table = folder.child("t1");
        this.sibling = folder.child("t10");
        this.vendor = vendor;
        this.steps = new Steps(kind);
    }

    List<Step> run(boolean mayHoldExternalTables) {
        if (!steps.allowed(SERVER, "write", WRITE, () -> asServer().put(fileIn(sibling), Content.of(FIRST)))) {
            steps.skip(SERVER, "the other steps", "They need the file.");
            return steps.toList();
        }
        try {
            tryFiles(SERVER, asServer(), sibling);
            steps.allowed(SERVER, "probe an absent file", PROBE, () -> expectAbsent(asServer(), table));
            tryVending(mayHoldExternalTables);
        } finally {
            steps.allowed(SERVER, "delete", DELETE, () -> {
                asServer().deleteFolder(folder);
                expect(names(asServer(), sibling).isEmpty(), "The files are still in " + Text.quote(folder) + ".");
            });
        }
        return steps.toList();
    }

    private void tryVending(boolean mayHoldExternalTables) {
        if (!steps.allowed(
                SERVER, "vend a credential", VEND, () -> vendor.vend(table, StorageOperation.READ_WRITE, true))) {
            steps.skip(ENGINE, "all steps", "They need a credential.");
            return;
        }
        StorageCredential credential = vendor.vend(table, StorageOperation.READ_WRITE, true);
        Optional<ObjectStore> engine =
                credential.config().isEmpty() ? Optional.empty() : kind.openWith(credential, folder);
        if (engine.isEmpty()) {
            steps.skip(ENGINE, "all steps", "Engines use their own access to this store.");
        } else if (steps.allowed(
                ENGINE, "write", USE_VENDED, () -> engine.get().put(fileIn(table), Content.of(FIRST)))) {
            tryAsEngine(engine.get(), mayHoldExternalTables);
        } else {
            steps.skip(ENGINE, "the other steps", "A credential that reaches nothing would pass the refusals in vain.");
        }
    }

    private void tryAsEngine(ObjectStore engine, boolean mayHoldExternalTables) {
        tryFiles(ENGINE, engine, table);
        steps.allowed(ENGINE, "probe a managed table's bare path", PROBE, () -> expectAbsent(engine, table));
        if (mayHoldExternalTables) {
            steps.allowed(
                    ENGINE,
                    "probe an external table's bare path",
                    PROBE_EXTERNAL_PATH,
                    () -> expectAbsent(asReader(), table));
        }
        steps.refused("be refused a read of a sibling", () -> text(engine, fileIn(sibling)));
        steps.refused("be refused a listing of a sibling", () -> names(engine, sibling));
        steps.refused("be refused a write to a sibling", () -> engine.put(sibling.child("other"), Content.of(FIRST)));
        steps.refused("be refused a write as a reader", () -> asReader().put(table.child("other"), Content.of(FIRST)));
        steps.allowed(ENGINE, "delete", DELETE, () -> engine.delete(fileIn(table)));
    }

    /** The folder holds its one file already. */
    private void tryFiles(Actor actor, ObjectStore store, Location in) {
        Location file = fileIn(in);
        steps.allowed(
                actor, "read", READ, () -> expect(text(store, file).equals(FIRST), "The file came back changed."));
        steps.allowed(
                actor,
                "list",
                LIST,
                () -> expect(names(store, in).contains(file.fileName()), "The listing lacks the new file."));
        steps.allowed(actor, "put if absent", WRITE, () -> {
            expect(store.putIfAbsent(in.child("new"), Content.of(FIRST)), "The store said that a new file exists.");
            expect(
                    !store.putIfAbsent(file, Content.of("second")),
                    "The store replaced a file that it was told to keep. Adoption, release and recovery rely on that, and can lose commits here.");
        });
    }

    private ObjectStore asServer() {
        return kind.open(folder);
    }

    private ObjectStore asReader() {
        return kind.openWith(vendor.vend(table, StorageOperation.READ, false), folder)
                .orElseThrow();
    }

    private static Location fileIn(Location folder) {
        return folder.child("file");
    }

    private static void expectAbsent(ObjectStore store, Location path) {
        expect(store.stat(path).isEmpty(), "The store reported a file where there is none.");
    }

    private static List<String> names(ObjectStore store, Location in) {
        try (Stream<ObjectStore.Entry> files = store.list(in, "")) {
            return files.map(file -> file.location().fileName()).toList();
        }
    }

    private static String text(ObjectStore store, Location file) {
        try (InputStream bytes = store.read(file)) {
            return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw ErrorKind.UNAVAILABLE.error("The server could not read " + Text.quote(file) + ".", e);
        }
    }
}
