package dev.sluice.adoption;

import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertFails;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.UpkeepAction.ReleaseTable;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.Observers;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.catalog.location.ManagedStorage;
import dev.sluice.catalog.upgrade.Upgrades;
import dev.sluice.log.publish.LogPublisher;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.LateWriteChoice;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.storage.StoreKind;
import dev.sluice.testing.Backup;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.Minio;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.Updates;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs adoptions on storage that the test watches, to count their reads and to write between their steps. */
@QuarkusTest
class StorageAccessTest extends InNewLake {
    @Inject
    Gate gate;

    @Inject
    DeltaBackend backend;

    @Inject
    HandoverStore store;

    @Inject
    LogPublisher publisher;

    @Inject
    Observers observers;

    @Inject
    AdoptionWatch watch;

    @Inject
    WatchedVersions watched;

    @Inject
    Upgrades upgrades;

    @Inject
    ManagedStorage managedStorage;

    @Inject
    CommitSettings settings;

    @Inject
    Limits limits;

    @Inject
    ObjectStores stores;

    @Test
    void theCallsToStorageDoNotGrowWithTheFilesAndReadEachCommitOnce() {
        List<String> small = callsToAdopt(100);
        List<String> large = callsToAdopt(100_000);

        assertThat(large).hasSameSizeAs(small).noneMatch(call -> call.startsWith("walk") || call.contains("part-"));
        assertThat(large)
                .filteredOn(call -> call.matches("read 0+[01].json"))
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void anAdoptionThatLosesItsVersionTakesTheNextAndReadsNothingTwice() throws IOException {
        PathTable orders = external();
        ObjectNode append = orders.newFile();
        List<String> calls = new ArrayList<>();

        adopt(orders, call -> {
            calls.add(call);
            if (call.matches("putIfAbsent 0+1.json")) {
                orders.writeVersion(1, append);
            }
        });

        assertLostThenWon(orders, append);
        assertThat(calls).filteredOn(call -> call.matches("read 0+.json")).hasSize(1);
    }

    @Test
    void aWriterThatReplacesTheCommitJustAfterItIsNoticed() throws IOException {
        PathTable orders = external();
        ObjectNode append = orders.newFile();
        AtomicInteger looks = new AtomicInteger();

        adopt(orders, call -> {
            if (call.matches("read 0+1.json") && looks.incrementAndGet() == 2) {
                orders.writeVersion(1, append);
            }
        });

        assertLostThenWon(orders, append);
    }

    @Test
    void aTableTakesNoOtherChangeDuringItsHandoverAndATaskEndsOneThatFailed() {
        PathTable orders = external();
        List<Response> replies = new ArrayList<>();

        assertFails(
                        ErrorKind.UNAVAILABLE,
                        () -> adopt(orders, call -> {
                            if (call.startsWith("putIfAbsent")) {
                                replies.addAll(List.of(
                                        orders.table().delete(), orders.table().rename("other")));
                                throw ErrorKind.UNAVAILABLE.error("The disk is away.");
                            }
                        }))
                .hasMessageContaining("The change has begun");

        assertThat(replies).hasSize(2).allSatisfy(reply -> {
            assertThat(reply.statusCode()).isEqualTo(503);
            assertThat(reply.asString()).contains("being adopted or released");
        });
        await().atMost(Duration.ofSeconds(60)).until(() -> orders.type().equals("MANAGED"));
        orders.commit();
    }

    @Test
    void aTakeOverThatLosesItsVersionLeavesNoTable() {
        PathTable orders = PathTable.foreign(schema, lake.resolve("orders"));
        Handovers handovers = handovers(call -> {
            if (call.startsWith("putIfAbsent")) {
                orders.log().publish(1, orders.stage(1).get("file-name").asText());
            }
        });
        TakeOver takeOver = new TakeOver(gate, backend, store, handovers, managedStorage, limits, Clock.systemUTC());
        TakeOver.Request request = new TakeOver.Request(
                new Name(orders.table().name()), Location.parse(orders.location()), List.of(), null, false, false);

        assertFails(
                ErrorKind.VERSION_CONFLICT,
                () -> takeOver.takeOver(Caller.ANONYMOUS, new SchemaName(schema.catalog(), schema.name()), request));

        orders.table().load().then().statusCode(404);
        assertThat(ok(orders.takeOver()).get("version").asLong()).isEqualTo(2);
    }

    @Test
    void withoutItsTaskAHandoverNoLongerClosesTheTable() {
        PathTable orders = external();
        String id = orders.table().id();
        assertFails(
                ErrorKind.UNAVAILABLE,
                () -> adopt(orders, call -> {
                    if (call.startsWith("putIfAbsent")) {
                        Backup.execute("delete from tasks where table_id = ?::uuid and kind = 'handover'", id);
                        throw ErrorKind.UNAVAILABLE.error("The disk is away.");
                    }
                }));

        ok(orders.table().update(Updates.setComment("Open again")));
        orders.table().delete().then().statusCode(204);
        orders.table().load().then().statusCode(404);
    }

    @Test
    void aRepairThatIsCutShortIsFinishedByTheNextCall() throws IOException {
        PathTable orders = adopted();
        List<JsonNode> adoption = orders.header(1);
        orders.writeVersion(1, orders.newFile());

        assertFails(
                ErrorKind.UNAVAILABLE,
                () -> release(orders.table(), LateWriteChoice.SET_ASIDE, call -> {
                    if (call.startsWith("replaceIf " + orders.log().published(1).getFileName())) {
                        throw ErrorKind.UNAVAILABLE.error("The disk is away.");
                    }
                }));

        assertThat(ok(orders.mend("late-write", "KEEP")).get("changed").asBoolean())
                .isFalse();
        assertThat(orders.type()).isEqualTo("EXTERNAL");
        assertThat(orders.header(1)).isEqualTo(adoption);
    }

    @Test
    void aRepairLeavesTheLogAloneIfACopyThatItNeedsIsDeletedMeanwhile() throws IOException {
        BucketTable orders = inBucket();
        Location copy = overwriteTwice(orders);

        assertFails(
                        ErrorKind.INVALID_VALUE,
                        () -> release(orders.table(), LateWriteChoice.KEEP, call -> {
                            if (call.matches("putIfAbsent 0+3.json")) {
                                orders.store().delete(copy);
                            }
                        }))
                .hasMessageContaining("deleted during the release");

        assertThat(orders.actions(2).toString()).doesNotContain("second.parquet", "sluice.lateWrite");
        assertThat(orders.livePaths()).containsExactly("first.parquet");
        assertInvalid(orders.release(), "readers still see in a checkpoint");
        ok(orders.setAside());
        assertThat(orders.livePaths()).containsExactly("first.parquet");
    }

    @Test
    void aRepairThatIsCutShortNeedsNoCopyOfAWriteThatItHasBroughtBack() throws IOException {
        BucketTable orders = inBucket();
        Location copy = overwriteTwice(orders);

        assertFails(
                ErrorKind.UNAVAILABLE,
                () -> release(orders.table(), LateWriteChoice.KEEP, call -> {
                    if (call.equals("delete _last_checkpoint")) {
                        orders.store().delete(copy);
                        throw ErrorKind.UNAVAILABLE.error("The bucket is away.");
                    }
                }));

        assertThat(ok(orders.release()).get("changed").asBoolean()).isFalse();
        assertThat(orders.livePaths()).containsExactly("first.parquet", "second.parquet");
    }

    @Test
    void anAdoptionInABucketThatFailsBeforeItsSealIsSealedByTheTask() {
        BucketTable orders = inBucket();

        assertFails(
                ErrorKind.UNAVAILABLE,
                () -> adopt(orders.table(), call -> {
                    if (call.matches("putIfAbsent 0+2.json")) {
                        throw ErrorKind.UNAVAILABLE.error("The bucket is away.");
                    }
                }));

        await().atMost(Duration.ofSeconds(60))
                .until(() ->
                        orders.table().metadata().get("table-type").asText().equals("MANAGED"));
        assertThat(orders.operation(2)).isEqualTo("ADOPT TABLE");
        assertThat(orders.table().latestVersion()).isEqualTo(2);
    }

    @Test
    void anAdoptionInABucketThatIsOverwrittenAtOnceStartsOverWithoutASeal() {
        BucketTable orders = inBucket();
        AtomicInteger looks = new AtomicInteger();

        adopt(orders.table(), call -> {
            if (call.matches("read 0+1.json") && looks.incrementAndGet() == 2) {
                orders.write(1, orders.newFile());
            }
        });

        assertThat(orders.table().property("sluice.adoptedAtVersion")).isEqualTo("2");
        assertThat(orders.table().latestVersion()).isEqualTo(3);
        assertThat(orders.store().walk(TableLayout.stagingFolder(orders.store().root())))
                .hasSize(2);
    }

    @Test
    void anAdoptionThatIsOverwrittenAsItIsSealedIsNotAcknowledged() {
        BucketTable orders = inBucket();

        assertFails(
                        ErrorKind.INVALID_VALUE,
                        () -> adopt(orders.table(), call -> {
                            if (call.matches("putIfAbsent 0+2.json")) {
                                orders.write(1, orders.newFile());
                            }
                        }))
                .hasMessageContaining("overwritten");

        assertThat(ok(orders.release()).get("warnings").toString()).contains("as version 1");
    }

    private static void assertLostThenWon(PathTable table, JsonNode append) throws IOException {
        assertThat(table.action(1, "add").get("path")).isEqualTo(append.at("/add/path"));
        assertThat(table.action(2, "commitInfo").get("operation").asText()).isEqualTo("ADOPT TABLE");
        assertThat(table.table().latestVersion()).isEqualTo(2);
        assertThat(table.files())
                .filteredOn(file -> file.toString().contains("_staged_commits"))
                .hasSize(1);
    }

    private List<String> callsToAdopt(int files) {
        PathTable table = external();
        table.writeVersion(
                1,
                LogActions.add("part-0", 1),
                IntStream.range(1, files)
                        .mapToObj(number -> LogActions.add("part-" + number, 1))
                        .toArray(JsonNode[]::new));
        List<String> calls = new ArrayList<>();
        adopt(table, calls::add);
        assertThat(table.type()).isEqualTo("MANAGED");
        return calls;
    }

    /** The watcher hears of each call before it is made, as its method and the name of its file. */
    private Handovers handovers(Consumer<String> watcher) {
        ObjectStores watchedStores = new ObjectStores(
                List.of(new WatchedKind("file", stores, watcher), new WatchedKind("s3", stores, watcher)));
        HandoverCompletion completion =
                new HandoverCompletion(gate, store, watched, watchedStores, publisher, settings);
        return new Handovers(store, completion, watchedStores, observers, upgrades, limits, settings);
    }

    private void adopt(PathTable table, Consumer<String> watcher) {
        adopt(table.table(), watcher);
    }

    private void adopt(TestTable table, Consumer<String> watcher) {
        new Adoption(gate, handovers(watcher), watch, managedStorage, limits, Clock.systemUTC())
                .adopt(Caller.ANONYMOUS, new TableName(schema.catalog(), schema.name(), table.name()), false);
    }

    private void release(TestTable table, LateWriteChoice choice, Consumer<String> watcher) {
        TableName name = new TableName(schema.catalog(), schema.name(), table.name());
        new Release(gate, handovers(watcher), watch, publisher, limits, Clock.systemUTC())
                .release(Caller.ANONYMOUS, new ReleaseTable(name, false, true, false, choice));
    }

    /** Adopts the table. A checkpoint has the first write. Returns where that write's commit is saved. */
    private static Location overwriteTwice(BucketTable orders) throws IOException {
        ok(orders.post("adopt"));
        orders.writeSeen(1, BucketTable.APPEND, orders.newFile("first.parquet"));
        Location copy = FileCopies.parentFolder(orders.store())
                .child(SavedWrite.inLog(orders.store(), 1).name() + ".json");
        orders.checkpoint(1);
        orders.write(1, BucketTable.APPEND, orders.newFile("second.parquet"));
        return copy;
    }

    private BucketTable inBucket() {
        return BucketTable.register(
                schema, stores.open(Location.parse(Minio.shared().newFolder())));
    }

    private record WatchedKind(String scheme, ObjectStores stores, Consumer<String> watcher) implements StoreKind {
        @Override
        public ObjectStore open(Location root) {
            ObjectStore real = stores.open(root);
            return (ObjectStore) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {ObjectStore.class}, (proxy, method, arguments) -> {
                        if (arguments != null && arguments[0] instanceof Location file) {
                            watcher.accept(method.getName() + " " + file.fileName());
                        }
                        try {
                            return method.invoke(real, arguments);
                        } catch (InvocationTargetException e) {
                            throw e.getCause();
                        }
                    });
        }
    }
}
