package dev.sluice.storage.s3;

import static dev.sluice.testing.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.storage.CloudStoreContract;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.cloud.CloudKind;
import dev.sluice.testing.Minio;
import dev.sluice.testing.Relay;
import dev.sluice.testing.ServerProcess;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

class S3StoreTest extends CloudStoreContract {
    private final List<CloudKind<?>> kinds = new ArrayList<>();
    private final int relayPort = ServerProcess.freePort();
    private Minio minio;

    @Override
    protected ObjectStore emptyStore() {
        minio = Minio.shared();
        return open(minio.settings(), Location.parse(minio.newFolder()));
    }

    @AfterEach
    void closeClients() {
        kinds.forEach(CloudKind::close);
    }

    @Override
    protected ObjectStore inMissingBucket() {
        Map<String, String> settings = minio.settings("lost", "s3://never-created");
        settings.put("sluice.stores.lost.role-arn", Minio.ROLE);
        return open(settings, Location.parse("s3://never-created/tables"));
    }

    @Override
    protected ObjectStore whileDown(Location folder) {
        return open(new Minio(relayPort).settings(), folder);
    }

    @Test
    void aMissingBucketIsNamedAsTheCause() {
        ObjectStore away = inMissingBucket();

        assertUnavailable(() -> away.stat(away.root().child("file")), "NoSuchBucket");
    }

    @Test
    void replaceIfSparesAFileThatArrivesAfterItsTest() {
        Location file = root.child("file");
        store.put(file, Content.of("expected"));

        store.replaceIf(
                file,
                () -> {
                    store.put(file, Content.of("newcomer"));
                    return true;
                },
                Content.of("replacement"));

        assertThat(store.read(file)).hasContent("newcomer");
    }

    @Test
    void listsAndDeletesPastOnePage() {
        List<String> names =
                IntStream.range(0, 1_050).mapToObj("%04d"::formatted).toList();
        names.parallelStream().forEach(name -> store.put(root.child("t1/" + name), Content.of("")));
        store.put(root.child("t10/kept"), Content.of(""));

        assertThat(store.list(root.child("t1"), "0009")
                        .map(entry -> entry.location().fileName()))
                .isEqualTo(names.subList(10, 1_050));
        assertThat(store.walk(root)).hasSize(1_051);
        store.deleteFolder(root.child("t1"));
        assertThat(store.walk(root).map(ObjectStore.Entry::location)).containsExactly(root.child("t10/kept"));
    }

    @Test
    void folderMarkersAreNoFilesButGoWithTheirFolderAsOddKeysDo() {
        try (S3Client s3 = minio.admin()) {
            for (String key : List.of("/marker/", "/bell\u0007", "/<a>&b")) {
                s3.putObject(put -> put.bucket(root.bucket()).key(root.key() + key), RequestBody.empty());
            }
            assertThat(store.walk(root).map(entry -> entry.location().fileName()))
                    .containsExactlyInAnyOrder("bell\u0007", "<a>&b");
            store.deleteFolder(root);
            assertThat(s3.listObjectsV2(list -> list.bucket(root.bucket()).prefix(root.key()))
                            .contents())
                    .isEmpty();
        }
    }

    @Test
    void readsLeftUnfinishedGiveTheirConnectionsBack() throws IOException {
        Location file = root.child("large");
        store.put(file, Content.of(new byte[200_000]));
        for (int read = 0; read < 300; read++) {
            try (InputStream bytes = store.read(file, 1)) {
                assertThat(bytes.read()).isZero();
            }
        }
        assertThat(store.read(file, 200_000)).isEmpty();
    }

    @Test
    void aPutWhoseReplyIsLostIsSettledByLookingAgain() throws IOException {
        try (Relay relay = new Relay(relayPort, minio.port())) {
            ObjectStore relayed = relayed();
            relay.loseRepliesTo("PUT ");
            assertThat(relayed.putIfAbsent(root.child("file"), Content.of("landed")))
                    .isFalse();
            assertThat(store.read(root.child("file"))).hasContent("landed");
        }
    }

    @Test
    void aStoreThatHangsOrIsDownIsUnavailable() throws IOException {
        Location file = root.child("file");
        ObjectStore relayed = relayed();
        assertUnavailable(() -> relayed.stat(file), "unreachable");
        try (Relay relay = new Relay(relayPort, minio.port())) {
            assertThat(relayed.stat(file)).isEmpty();
            relay.loseRepliesTo("GET ");
            assertUnavailable(() -> relayed.stat(file), "unreachable");
        }
        List.<ThrowingCallable>of(
                        () -> relayed.stat(file),
                        () -> relayed.read(file),
                        () -> relayed.put(file, Content.of("x")),
                        () -> relayed.putIfAbsent(file, Content.of("x")),
                        () -> relayed.list(root, "").toList(),
                        () -> relayed.delete(file),
                        () -> relayed.deleteFolder(root))
                .forEach(call -> assertUnavailable(call, "unreachable"));
    }

    @Test
    void aWrongKeyIsNamedAsTheCauseAndNotShown() {
        Map<String, String> settings = minio.settings();
        settings.put("sluice.stores.lake.secret-access-key", "not-the-secret");
        assertUnavailable(() -> open(settings, root).stat(root.child("file")), "assume its role (AccessDenied)");
    }

    private ObjectStore relayed() {
        Map<String, String> settings = new Minio(relayPort).settings();
        settings.put("sluice.stores.lake.timeout", "PT1S");
        return open(settings, root);
    }

    private ObjectStore open(Map<String, String> settings, Location folder) {
        CloudKind<?> kind = TestStores.kind(settings);
        kinds.add(kind);
        return kind.open(folder);
    }

    private static void assertUnavailable(ThrowingCallable call, String mention) {
        assertFails(ErrorKind.UNAVAILABLE, call).hasMessageContaining(mention).hasMessageNotContaining("secret");
    }
}
