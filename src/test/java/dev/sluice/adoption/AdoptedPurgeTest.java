package dev.sluice.adoption;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.recovery.Recoveries;
import dev.sluice.testing.Backup;
import dev.sluice.testing.Jdbc;
import dev.sluice.testing.LogActions;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a purge deletes of a table whose folder the server did not choose. */
@QuarkusTest
class AdoptedPurgeTest extends InNewLake {
    @Inject
    DataSource database;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "orders",
                "tables/0a1b2c3d-0000-4000-8000-000000000000/_table",
                "tables/0a1b2c3d-0000-4000-8000-000000000000"
            })
    void itDeletesTheTablesFolderAndNothingElse(String place) throws IOException {
        PathTable orders = PathTable.external(schema, lake.resolve(place));
        Path sibling = Files.writeString(
                Files.createDirectories(lake.resolve(place + "2")).resolve("part"), "kept");
        Files.createSymbolicLink(orders.folder().resolve("link"), sibling.getParent());
        ok(orders.adopt());
        orders.commit();

        String id = drop(orders);
        api.sluice().post("/dropped-tables/" + id + "/restore").then().statusCode(200);
        orders.commit();
        expire(drop(orders));

        awaitForgotten(id);
        assertThat(orders.folder()).doesNotExist();
        assertThat(new PathTable(orders.table(), lake).files()).containsExactly(sibling);
    }

    @Test
    void aNewTableInTheDroppedOnesPlaceIsNotDeleted() throws IOException {
        PathTable orders = adopted();
        String id = drop(orders);
        Files.move(orders.folder().resolve("_delta_log"), lake.resolve("old-log"));
        PathTable.write(schema, orders.folder(), LogActions.legacyProtocol(), object());
        List<Path> files = orders.files();

        expire(id);

        awaitForgotten(id);
        assertThat(orders.files()).isEqualTo(files);
    }

    @Test
    void aFolderWithAnotherTableInsideIsSpared() throws IOException {
        PathTable orders = adopted();
        PathTable.write(schema, orders.folder().resolve("archive"), LogActions.legacyProtocol(), object());
        String id = drop(orders);
        List<Path> files = orders.files();

        expire(id);

        await().atMost(Duration.ofSeconds(60))
                .until(() -> tasks(id, "purge").toString().contains("another Delta table"));
        assertThat(orders.files()).isEqualTo(files);
    }

    @Test
    void soIsOneThatIsNowReachedThroughALink() throws IOException {
        PathTable orders = PathTable.external(schema, lake.resolve("mount/orders"));
        ok(orders.adopt());
        String id = drop(orders);
        Files.createSymbolicLink(lake.resolve("mount"), Files.move(lake.resolve("mount"), lake.resolve("moved")));
        List<Path> files = orders.files();

        expire(id);

        await().atMost(Duration.ofSeconds(60))
                .until(() -> tasks(id, "purge").toString().contains("symbolic link"));
        assertThat(orders.files()).isEqualTo(files);
    }

    @Test
    void aReleasedTableOutlivesADatabaseThatListsItAsDropped() throws IOException {
        PathTable orders = adopted();
        String id = drop(orders);
        Backup backup = Backup.of(id);
        ok(api.sluice().post("/dropped-tables/" + id + "/restore"));
        ok(orders.release());
        List<Path> files = orders.files();
        backup.restore();

        expire(id);

        awaitForgotten(id);
        assertThat(orders.files()).isEqualTo(files);
    }

    @Test
    void aTableThatWasRestoredAfterTheBackupIsSpared() throws IOException {
        PathTable orders = adopted();
        String id = drop(orders);
        Backup backup = Backup.of(id);
        ok(api.sluice().post("/dropped-tables/" + id + "/restore"));
        List<Path> files = orders.files();
        backup.restore();

        expire(id);

        await().atMost(Duration.ofSeconds(60))
                .until(() -> tasks(id, "purge").toString().contains("restored after"));
        assertThat(orders.files()).isEqualTo(files);
        ok(Recoveries.send(
                "register",
                List.of(object(
                        "table-id",
                        id,
                        "catalog",
                        schema.catalog(),
                        "schema",
                        schema.name(),
                        "name",
                        orders.table().name()))));
        orders.commit();
    }

    private static String drop(PathTable table) {
        String id = table.table().id();
        table.table().delete().then().statusCode(204);
        return id;
    }

    private static void expire(String id) {
        Backup.execute("update tables set dropped_at = 0 where id = ?::uuid", id);
    }

    private void awaitForgotten(String id) {
        await().atMost(Duration.ofSeconds(60))
                .until(() -> Jdbc.column(database, "select id from tables where id = '" + id + "'")
                        .isEmpty());
    }
}
