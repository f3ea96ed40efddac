package dev.sluice.storage;

import static dev.sluice.testing.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** What a store behind a network must do besides. */
public abstract class CloudStoreContract extends ObjectStoreContract {
    /** A store in a bucket that does not exist. */
    protected abstract ObjectStore inMissingBucket() throws Exception;

    /** The same folder at a port where nothing listens. */
    protected abstract ObjectStore whileDown(Location folder) throws Exception;

    @Test
    void aMissingBucketIsAnOutageAndNoMissingFile() throws Exception {
        assertEveryCallIsUnavailable(inMissingBucket(), "refused the server");
    }

    @Test
    void aStoreThatIsDownIsUnavailable() throws Exception {
        assertEveryCallIsUnavailable(whileDown(root), "unreachable");
    }

    @Test
    void anEmptyObjectHasASize() {
        store.put(root.child("empty"), Content.of(""));

        assertThat(store.stat(root.child("empty")).orElseThrow().size()).isZero();
        assertThat(store.read(root.child("empty"))).isEmpty();
    }

    @Test
    void aSourceOfTheWrongSizeLeavesNothing() {
        for (long size : List.of(3L, 10L)) {
            Content wrong = new Content(size, Content.of("short").source());

            assertFails(ErrorKind.UNAVAILABLE, () -> store.putIfAbsent(root.child("file"), wrong))
                    .hasMessageContaining("store");
            assertThat(store.walk(root)).isEmpty();
        }
    }

    @Test
    void aLargeFileIsCopiedFromItsOwnStoreAndReadFromAnyOffset() throws IOException {
        byte[] bytes = new byte[5_000_000];
        new Random(1).nextBytes(bytes);
        Location copy = root.child("größe 表 ?#&;[1]");
        store.put(root.child("large"), Content.of(bytes));

        store.putIfAbsent(copy, new Content(bytes.length, () -> store.read(root.child("large"))));

        try (InputStream rest = store.read(copy, 1_000)) {
            assertThat(Arrays.mismatch(rest.readAllBytes(), Arrays.copyOfRange(bytes, 1_000, bytes.length)))
                    .isEqualTo(-1);
        }
        assertThat(store.read(copy, bytes.length)).isEmpty();
    }

    private static void assertEveryCallIsUnavailable(ObjectStore away, String mention) {
        Location file = away.root().child("file");
        List.<ThrowingCallable>of(
                        () -> away.stat(file),
                        () -> away.read(file),
                        () -> away.put(file, Content.of("x")),
                        () -> away.putIfAbsent(file, Content.of("x")),
                        () -> away.list(away.root(), "").toList(),
                        () -> away.delete(file),
                        () -> away.deleteFolder(away.root()))
                .forEach(call -> assertFails(ErrorKind.UNAVAILABLE, call).hasMessageContaining(mention));
    }
}
