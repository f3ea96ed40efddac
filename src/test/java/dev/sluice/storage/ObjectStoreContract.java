package dev.sluice.storage;

import static dev.sluice.testing.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.testing.Race;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every kind of store must do. A store joins by subclassing. */
public abstract class ObjectStoreContract {
    protected ObjectStore store;
    protected Location root;

    /** A store whose root holds nothing yet. */
    protected abstract ObjectStore emptyStore() throws Exception;

    @BeforeEach
    void open() throws Exception {
        store = emptyStore();
        root = store.root();
    }

    @Test
    void readsBackWhatWasPutUnderAnAwkwardName() throws IOException {
        Location file = root.child("a b/c+d=%20'e.json");
        assertThat(store.putIfAbsent(file, Content.of("0123456789"))).isTrue();

        assertThat(store.stat(file).orElseThrow().size()).isEqualTo(10);
        assertThat(text(file, 0)).isEqualTo("0123456789");
        assertThat(text(file, 7)).isEqualTo("789");
        assertThat(store.list(file.parent(), "").map(ObjectStore.Entry::location))
                .containsExactly(file);
    }

    @Test
    void aMissingFileIsNotFound() {
        Location file = root.child("absent/file");
        assertThat(store.stat(file)).isEmpty();
        assertThat(store.list(file.parent(), "")).isEmpty();
        assertFails(ErrorKind.NOT_FOUND, () -> store.read(file));
        store.delete(file);
        store.deleteFolder(file.parent());
    }

    @Test
    void putReplacesAndPutIfAbsentDoesNot() throws IOException {
        Location file = root.child("file");
        store.put(file, Content.of("first"));
        assertThat(store.putIfAbsent(file, Content.of("second"))).isFalse();
        assertThat(text(file, 0)).isEqualTo("first");
        store.put(file, Content.of("third"));
        assertThat(text(file, 0)).isEqualTo("third");
        store.delete(file);
        assertThat(store.stat(file)).isEmpty();
    }

    @Test
    void replaceIfReplacesOnlyTheExpectedFile() throws IOException {
        Location file = root.child("file");
        store.replaceIf(file, () -> true, Content.of("unwanted"));
        assertThat(store.stat(file)).isEmpty();
        store.put(file, Content.of("first"));
        store.replaceIf(file, () -> false, Content.of("unwanted"));
        assertThat(text(file, 0)).isEqualTo("first");
        store.replaceIf(file, () -> true, Content.of("second"));
        assertThat(text(file, 0)).isEqualTo("second");
    }

    @Test
    void oneOfSeveralRacingWritersWins() throws IOException {
        Location file = root.child("contended");

        List<Boolean> won = Race.run(8, writer -> store.putIfAbsent(file, Content.of(Integer.toString(writer))));

        assertThat(won).containsOnlyOnce(true);
        assertThat(text(file, 0)).isEqualTo(Integer.toString(won.indexOf(true)));
    }

    @Test
    void listsOneLevelInOrderAndWalksThemAll() {
        Stream.of("f/3", "f/1", "f/2", "f/deep/4", "f0/5")
                .forEach(name -> store.put(root.child(name), Content.of(name)));

        assertThat(store.list(root.child("f"), "1")
                        .map(entry -> entry.location().fileName()))
                .containsExactly("2", "3");
        try (Stream<ObjectStore.Entry> all = store.walk(root.child("f"))) {
            assertThat(all.map(entry -> entry.location().fileName())).containsExactlyInAnyOrder("1", "2", "3", "4");
        }
    }

    @Test
    void listsTheFoldersDirectlyInAFolder() {
        Stream.of("f/file", "f/a/1", "f/a/2", "f/b c/deep/3", "f0/d/4")
                .forEach(name -> store.put(root.child(name), Content.of(name)));

        assertThat(store.folders(root.child("f"))).containsExactlyInAnyOrder(root.child("f/a"), root.child("f/b c"));
        assertThat(store.folders(root.child("absent"))).isEmpty();
    }

    @Test
    void deletingAFolderSparesOneWhoseNameStartsTheSame() {
        Stream.of("t1/a", "t1/deep/b", "t10/a").forEach(name -> store.put(root.child(name), Content.of(name)));
        store.deleteFolder(root.child("t1"));

        try (Stream<ObjectStore.Entry> all = store.walk(root)) {
            assertThat(all.map(ObjectStore.Entry::location)).containsExactly(root.child("t10/a"));
        }
    }

    @Test
    void deletesAllOfAFoldersFilesButOne() {
        Stream.of("t1/a", "t1/deep/b", "t1/deep/kept", "t10/a")
                .forEach(name -> store.put(root.child(name), Content.of(name)));
        store.deleteFilesExcept(root.child("t1"), root.child("t1/deep/kept"));

        try (Stream<ObjectStore.Entry> all = store.walk(root)) {
            assertThat(all.map(ObjectStore.Entry::location))
                    .containsExactlyInAnyOrder(root.child("t1/deep/kept"), root.child("t10/a"));
        }
    }

    @Test
    void refusesALocationOutsideItsFolder() {
        Location sibling = root.parent().child(root.fileName() + "0/file");
        assertThatThrownBy(() -> store.put(sibling, Content.of("x"))).hasMessageContaining("outside");
        assertThatThrownBy(() -> store.stat(sibling)).hasMessageContaining("outside");
        assertThatThrownBy(() -> store.deleteFolder(root.parent())).hasMessageContaining("outside");
    }

    private String text(Location file, long offset) throws IOException {
        try (InputStream bytes = store.read(file, offset)) {
            return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
