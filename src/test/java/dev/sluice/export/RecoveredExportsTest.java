package dev.sluice.export;

import static dev.sluice.export.Changes.add;
import static dev.sluice.recovery.Recoveries.displace;
import static dev.sluice.recovery.Recoveries.recover;
import static dev.sluice.recovery.Recoveries.send;
import static dev.sluice.recovery.Recoveries.unpublish;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.linesOf;
import static org.awaitility.Awaitility.await;

import dev.sluice.testing.Api;
import dev.sluice.testing.Backup;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.TestExportRoots;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A restore of the database rewinds the cursors of exports, and leaves their files as they are. */
@QuarkusTest
class RecoveredExportsTest {
    private ManagedTable table;
    private TestExport delta;
    private TestExport symlink;

    @BeforeEach
    void exportTable() {
        table = Api.local().newSchema().managedTable("t");
        commit("a").publish();
        delta = TestExport.beside(table);
        symlink = TestExport.create(
                table,
                "manifests",
                "format",
                "symlink",
                "location",
                TestExportRoots.newFolder().toString());
        assertExported("a");
    }

    @Test
    void oneThatIsAheadOfItsCursorKeepsItsHistory() {
        Backup backup = Backup.of(table.id());
        commit("b").publish();
        commit("c").publish();
        assertExported("a", "b", "c");
        backup.restore();

        recover(table);

        assertExported("a", "b", "c");
        assertThat(delta.commitFile(1)).exists();
        commit("d");
        assertExported("a", "b", "c", "d");
    }

    @Test
    void discardedCommitsLeaveIt() throws IOException {
        Proposal published = propose("published");
        List<Proposal> discarded = List.of(commit("lost"), commit("also-lost"));
        assertExported("a", "lost", "also-lost");
        displace(published, discarded);

        recover(table);

        assertExported("a", "published");
    }

    @Test
    void soDoesOneWhoseVersionTheLogHasPassed() throws IOException {
        Proposal published = propose("published");
        Proposal discarded = commit("lost");
        assertExported("a", "lost");
        displace(published, List.of(discarded));
        propose("later").publish();

        recover(table);

        assertExported("a", "published", "later");
    }

    @Test
    void soDoesACommitThatWasExportedAndNeverPublished() throws IOException {
        Backup backup = Backup.of(table.id());
        Proposal lost = commit("lost");
        assertExported("a", "lost");
        unpublish(table, List.of(lost));
        backup.restore();

        assertThat(ok(send("table-id", table.id())).get("recovered")).isEmpty();

        assertExported("a");
        ok(table.proposeVersion(2).send());
        assertExported("a");
    }

    @Test
    void aNewStartThatWasCutOffIsFinished() throws IOException {
        Files.delete(delta.commitFile(1));

        ok(send("table-id", table.id()));

        assertExported("a");
    }

    private Proposal propose(String file) {
        return table.propose(object(), List.of(add(file + ".parquet")));
    }

    private Proposal commit(String file) {
        Proposal proposal = propose(file);
        ok(proposal.send());
        return proposal;
    }

    /** Waits until the exports have nothing left to do. */
    private void assertExported(String... files) {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> ok(Api.local()
                                .sluice()
                                .queryParams("table-id", table.id(), "kind", "export")
                                .get("/tasks"))
                        .get("tasks")
                        .isEmpty());
        assertThat(ok(delta.get()).get("state").asText()).isEqualTo("CURRENT");
        assertThat(ok(symlink.get()).get("state").asText()).isEqualTo("CURRENT");
        assertThat(Changes.livePaths(delta.location()))
                .map(RecoveredExportsTest::stem)
                .containsExactlyInAnyOrder(files);
        assertThat(linesOf(symlink.folder().resolve("manifest")))
                .map(RecoveredExportsTest::stem)
                .containsExactlyInAnyOrder(files);
    }

    private static String stem(String path) {
        return path.substring(path.lastIndexOf('/') + 1).replace(".parquet", "");
    }
}
