package dev.sluice.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.access.Gate;
import dev.sluice.model.CatalogException;
import dev.sluice.model.TableState;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestExportRoots;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a table's history, and whatever befalls its export on the way, the manifests end as those of a new export. */
@QuarkusTest
class ManifestPropertiesTest {
    private static final int ROUNDS = 40;

    private final Path folder = TestExportRoots.newFolder();
    private final Workbench bench = new Workbench(ExportFormat.SYMLINK, folder, 0);
    private final Random random = new Random(0);
    private ManagedTable table;
    private RandomHistory history;

    @Inject
    Gate gate;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void followingCommitsGivesTheManifestsOfARebuild(int seed) throws IOException {
        Files.createDirectories(folder);
        random.setSeed(seed);
        bench.listedPartitions = seed % 2 == 0 ? 0 : 100;
        table = Changes.partitioned(Api.local().newSchema(), "t");
        history = new RandomHistory(table, random);
        int withoutSnapshot = 0;

        for (int round = 0; round < ROUNDS; round++) {
            history.commit();
            switch (random.nextInt(8)) {
                case 0 -> history.commit();
                case 1 -> cutOffAWorker();
                case 2 -> overtakeAWorker();
                case 3 -> tamper();
                default -> {}
            }
            bench.steps.clear();
            assertCatchesUp(round);
            withoutSnapshot += bench.readSnapshot() ? 0 : 1;
        }

        assertThat(withoutSnapshot).isGreaterThan(ROUNDS / 4);
    }

    private void assertCatchesUp(int round) throws IOException {
        TableState state = Changes.state(gate, table);
        if (history.hasVectors()) {
            Map<String, String> before = Changes.contents(folder);
            assertThatThrownBy(() -> bench.catchUp(state)).hasMessageContaining("deletion vectors");
            assertThat(Changes.contents(folder)).as("round %d", round).isEqualTo(before);
        } else {
            bench.catchUp(state);
            assertThat(Changes.contents(folder)).as("round %d", round).isEqualTo(rebuilt(state));
        }
    }

    /** The next commit may undo what the worker has written. */
    private void cutOffAWorker() {
        bench.steps.clear();
        bench.stepsAllowed = random.nextInt(12);
        attempt();
        bench.stepsAllowed = Integer.MAX_VALUE;
        history.commit();
    }

    private void overtakeAWorker() {
        bench.steps.clear();
        bench.before(random.nextInt(12), () -> {
            history.commit();
            attempt();
        });
        attempt();
        bench.before(0, () -> {});
    }

    /** Until the next check the damage may stay, but nothing may be built on it. */
    private void tamper() throws IOException {
        List<String> victims = new ArrayList<>(Changes.contents(folder).keySet());
        victims.add("region=a/manifest");
        String victim = victims.get(random.nextInt(victims.size()));
        String content = Changes.contents(folder).getOrDefault(victim, "stray\n");
        switch (random.nextInt(3)) {
            case 0 -> Files.deleteIfExists(folder.resolve(victim));
            case 1 -> Changes.write(folder.resolve(victim), content + "more\n");
            default -> Changes.write(folder.resolve(victim), content.replace("/f ", "/g "));
        }
        String damaged = Changes.contents(folder).get(victim);

        if (!history.hasVectors()) {
            TableState state = Changes.state(gate, table);
            bench.catchUp(state);
            Map<String, String> found = Changes.contents(folder);
            Map<String, String> wanted = rebuilt(state);
            if (Objects.equals(found.get(victim), damaged)) {
                found.remove(victim);
                wanted.remove(victim);
            }
            assertThat(found).isEqualTo(wanted);
        }
        bench.requestCheck();
    }

    private void attempt() {
        try {
            bench.catchUp(Changes.state(gate, table));
        } catch (RuntimeException e) {
            // Kernel wraps a cut in an error of its own.
            if (bench.steps.size() < bench.stepsAllowed && !(e instanceof Progress.Superseded)) {
                assertThat(e).isInstanceOf(CatalogException.class).hasMessageContaining("deletion vectors");
            }
        }
    }

    private static Map<String, String> rebuilt(TableState state) throws IOException {
        Path fresh = Files.createDirectories(TestExportRoots.newFolder());
        new Workbench(ExportFormat.SYMLINK, fresh, 0).catchUp(state);
        return Changes.contents(fresh);
    }
}
