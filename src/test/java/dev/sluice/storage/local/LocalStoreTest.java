package dev.sluice.storage.local;

import static dev.sluice.testing.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStoreContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStoreTest extends ObjectStoreContract {
    @TempDir
    Path folder;

    @Override
    protected ObjectStore emptyStore() {
        return new LocalDisk().open(Location.parse(folder.resolve("table").toString()));
    }

    @Test
    void aWriteOutlivesTheDeletionOfItsDraft() throws IOException {
        Path lookalike = Files.createDirectories(folder.resolve("table")).resolve(".sluice-notes");
        Files.writeString(lookalike, "a user's");
        AtomicInteger openings = new AtomicInteger();
        Content disturbed = new Content(4, () -> {
            if (openings.incrementAndGet() == 1) {
                store.deleteDrafts(root);
            }
            return Content.of("rows").open();
        });

        assertThat(store.putIfAbsent(root.child("file"), disturbed)).isTrue();

        assertThat(openings).hasValue(2);
        assertThat(folder.resolve("table/file")).hasContent("rows");
        assertThat(folder.resolve("table").toFile().list()).containsExactlyInAnyOrder("file", ".sluice-notes");
    }

    @Test
    void neverFollowsALinkOutOfItsFolder() throws IOException {
        Path outside = Files.createDirectory(folder.resolve("outside"));
        Path kept = Files.writeString(outside.resolve("kept"), "kept");
        Path table = Files.createDirectory(folder.resolve("table"));
        Files.createSymbolicLink(table.resolve("folder"), outside);
        Files.createSymbolicLink(table.resolve("file"), kept);

        for (Location linked : List.of(root.child("file"), root.child("folder/kept"))) {
            assertThatThrownBy(() -> store.read(linked)).hasMessageContaining("symbolic link");
            assertThatThrownBy(() -> store.put(linked, Content.of("x"))).hasMessageContaining("symbolic link");
            assertThatThrownBy(() -> store.delete(linked)).hasMessageContaining("symbolic link");
        }
        assertThat(store.walk(root)).isEmpty();
        store.deleteFolder(root);

        assertThat(table).doesNotExist();
        assertThat(kept).hasContent("kept");
    }

    @Test
    void aNameThatNoFileCanHaveIsRefusedAndNotTakenForAnOutage() {
        Location longest = root.child("x".repeat(255));
        store.requireUsable(longest);
        store.put(longest, Content.of("x"));

        Location tooLong = root.child("é".repeat(128) + "/file");
        List<Runnable> uses = List.of(
                () -> store.requireUsable(tooLong),
                () -> store.stat(tooLong),
                () -> store.walk(tooLong),
                () -> store.put(tooLong, Content.of("x")));
        for (Runnable use : uses) {
            assertFails(ErrorKind.INVALID_VALUE, use::run).hasMessageContaining("255 bytes");
        }
        assertThatThrownBy(() -> store.requireUsable(longest.child("a/b"))).hasMessageContaining("below the file");
    }

    @Test
    void aSourceOfTheWrongSizeLeavesNothing() {
        Content cut = new Content(10, Content.of("short").source());
        assertThatThrownBy(() -> store.putIfAbsent(root.child("file"), cut)).isInstanceOf(CatalogException.class);
        assertThat(folder.resolve("table")).isEmptyDirectory();
    }
}
