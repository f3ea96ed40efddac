package dev.sluice.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.tasks.BacklogMetrics;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Metrics;
import dev.sluice.testing.PausedPublishing;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MetricsTest {
    private static final String REQUESTS = "sluice_requests_seconds_count";
    private static final String TABLE =
            "route=\"" + Api.DELTA + "/catalogs/{catalog}/schemas/{schema}/tables/{table}\"";

    private final Api api = Api.local();

    @Inject
    BacklogMetrics backlog;

    @Test
    void requestsAreCountedByOperationAndStatus() {
        TestTable table = api.newSchema().externalTable("orders");
        Metrics before = scrape();

        table.load();
        table.load();
        table.schema().table("absent").exists();

        await().untilAsserted(() -> {
            assertThat(rise(before, REQUESTS, TABLE, "method=\"GET\"", "status=\"200\""))
                    .isEqualTo(2);
            assertThat(rise(before, REQUESTS, TABLE, "method=\"HEAD\"", "status=\"404\""))
                    .isEqualTo(1);
            assertThat(scrape().sum("sluice_requests_running")).isZero();
        });
    }

    @Test
    void nothingThatACallerChoosesBecomesALabel() {
        Metrics before = scrape();

        api.delta().get("/catalogs/chosen/schemas/chosen/tables/chosen");
        api.delta().get("/chosen");
        api.classic().request("CHOSEN", "/catalogs");

        await().untilAsserted(() ->
                assertThat(rise(before, REQUESTS, "route=\"none\"")).isEqualTo(2));
        assertThat(scrape().text()).doesNotContainIgnoringCase("chosen");
    }

    @Test
    void commitsAreCountedByOutcome() {
        ManagedTable table = api.newSchema().managedTable("orders");
        Proposal loser = table.propose();
        Metrics before = scrape();

        table.commit().send();
        loser.send();
        table.proposeVersion(9).send();

        assertThat(List.of("ratified", "replayed", "conflict", "refused"))
                .allSatisfy(outcome -> assertThat(rise(before, "sluice_commits_total", outcome))
                        .isEqualTo(1));
        assertThat(rise(before, "sluice_commits_total")).isEqualTo(4);
    }

    @Test
    void aTableThatCannotBePublishedShowsInTheBacklog() throws IOException {
        ManagedTable table = api.newSchema().managedTable("orders");
        PausedPublishing publishing = PausedPublishing.of(table);
        Proposal lost = table.commit();
        table.commit();
        Files.delete(lost.file());
        publishing.resume();

        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            backlog.run();
            Metrics now = scrape();
            assertThat(now.sum("sluice_unpublished_commits")).isGreaterThanOrEqualTo(2);
            assertThat(now.sum("sluice_unpublished_commits_worst_table")).isGreaterThanOrEqualTo(2);
            assertThat(now.sum("sluice_tasks_pending", "publish")).isPositive();
            assertThat(now.sum("sluice_tasks_lag_seconds", "publish")).isPositive();
        });
        table.delete();
    }

    @Test
    void vendingIsTimed() {
        ManagedTable table = api.newSchema().managedTable("orders");
        Metrics before = scrape();

        table.credentials("READ").then().statusCode(200);

        assertThat(rise(before, "sluice_vending_seconds_count", "\"READ\"", "\"vended\""))
                .isEqualTo(1);
    }

    @Test
    void thePoolIsShown() {
        api.newCatalog();

        assertThat(scrape().sum("agroal_acquire_count_total")).isPositive();
        assertThat(scrape().text()).contains("agroal_active_count", "agroal_awaiting_count");
    }

    private double rise(Metrics before, String name, String... labels) {
        return scrape().sum(name, labels) - before.sum(name, labels);
    }

    private Metrics scrape() {
        return Metrics.of(api.url());
    }
}
