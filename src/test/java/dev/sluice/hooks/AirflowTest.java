package dev.sluice.hooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
@TestProfile(HooksProfile.class)
class AirflowTest extends WithHooks {
    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void oneDagRunIsTriggeredAndAwaitedThroughAnOutage(int major) {
        AirflowStandIn airflow = new AirflowStandIn(major, "running", "outage", "running", "success");
        receiver.answer(airflow);
        hooks.save("reports", action(""));

        orders.commit();
        JsonNode run = hooks.awaitRun("status=completed");

        assertThat(run.get("attempt").asInt()).isEqualTo(2);
        assertThat(run.at("/hooks/0/output").asText()).contains("answered 409").endsWith("is success.\n");
        assertThat(airflow.runs.values()).singleElement().satisfies(conf -> {
            assertThat(conf.get("region").asText()).isEqualTo("emea");
            assertThat(conf.at("/sluice_event/commit_id").asText()).isEqualTo(orders.id() + "@1");
            assertThat(conf.get("lakeFS_event")).isEqualTo(conf.get("sluice_event"));
        });
    }

    @Test
    void aRunHasTheCommitsTimeAndOthersAtThatTimeAreNotLost() {
        AirflowStandIn airflow = new AirflowStandIn(3, "success");
        receiver.answer(airflow);
        hooks.save("reports", action(""));
        orders.commit();
        JsonNode run = hooks.awaitRun("status=completed");
        Instant committed = Instant.ofEpochMilli(airflow.runs
                .values()
                .iterator()
                .next()
                .at("/sluice_event/commit/info/inCommitTimestamp")
                .asLong());

        hooks.request().post("/runs/" + run.get("id").asText() + "/rerun");
        await().atMost(Duration.ofMinutes(1)).until(() -> airflow.runs.size() == 2);
        assertThat(tried(action("")).get("status").asText()).isEqualTo("completed");

        assertThat(airflow.logicalDates)
                .containsExactly(committed, committed.plusNanos(1000), committed.plusNanos(2000));
    }

    @Test
    void versionZeroTriggersTheExampleToo() {
        receiver.answer(new AirflowStandIn(3, "success"));
        hooks.save("reports", action(""));

        admin.newSchema(schema.catalog(), "copies").managedTable("orders");

        assertThat(hooks.awaitRun("event=post-create-table&status=completed")
                        .get("version")
                        .asLong())
                .isZero();
    }

    @Test
    void aFailedDagIsFinal() {
        receiver.answer(new AirflowStandIn(3, "failed"));
        hooks.save("reports", action("/api/v2/"));

        orders.commit();
        JsonNode run = hooks.awaitRun("status=failed");

        assertThat(run.get("will-retry").asBoolean()).isFalse();
        assertThat(run.at("/hooks/0/error").asText()).matches("the DAG run sluice_reports_.* failed");
        assertThat(receiver.requests.get(0).url()).hasToString("/auth/token");
    }

    @Test
    void waitingIsOptionalAndHasAnEnd() {
        receiver.answer(new AirflowStandIn(2, "running"));

        assertThat(tried(action("").replace("wait_for_dag: true", ""))
                        .get("status")
                        .asText())
                .isEqualTo("completed");
        assertThat(tried(action("").replace("30m", "700ms")).get("error").asText())
                .contains("did not finish within 700 ms");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aWrongPasswordIsReportedAndNotShown(int major) {
        receiver.answer(new AirflowStandIn(major, "success"));

        assertThat(tried(action("").replace("{{ ENV.SLUICE_HOOK_AIRFLOW_PASSWORD }}", "mistyped"))
                        .get("error")
                        .asText())
                .contains("Airflow answered 401", "***")
                .doesNotContain("mistyped");
    }

    private JsonNode tried(String action) {
        hooks.save("reports", action);
        return hooks.test("reports", orders, "send", true).at("/hooks/0");
    }

    private String action(String path) {
        return TestHooks.example("trigger-dag.yaml").replace("https://airflow.example.com", receiver.url() + path);
    }
}
