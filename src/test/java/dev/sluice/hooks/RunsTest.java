package dev.sluice.hooks;

import static dev.sluice.hooks.TestHooks.lua;
import static dev.sluice.hooks.TestHooks.webhook;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.hooks.runs.Run;
import dev.sluice.hooks.runs.RunStatus;
import dev.sluice.hooks.runs.RunStore;
import dev.sluice.tasks.DatabaseClock;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.Updates;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(HooksProfile.class)
class RunsTest extends WithHooks {
    @Inject
    DatabaseClock clock;

    @Inject
    RunStore store;

    @Test
    void runsAreFilteredAndPaged() {
        hooks.save("a", lua("[pre-commit, pre-drop-table]", "print('a\\0b')"));
        hooks.save("b", lua("pre-commit", "assert(action.version < 3)"));
        orders.commit();
        orders.commit();
        assertInvalid(orders.propose().send());
        schema.managedTable("other").delete().then().statusCode(204);

        assertThat(hooks.runs("action=a&table=ORDERS&schema=Sales").findValuesAsText("version"))
                .containsExactly("3", "2", "1");
        assertThat(hooks.runs("event=pre-drop-table").findValuesAsText("table")).containsExactly("other");
        assertThat(hooks.runs("status=failed").findValuesAsText("action")).containsExactly("b");
        assertThat(hooks.awaitRun("action=a").at("/hooks/0/output").asText()).isEqualTo("a\0b\n");
        JsonNode first = ok(hooks.request().get("/runs?max-results=4"));
        JsonNode second = ok(hooks.request()
                .get("/runs?max-results=4&page-token="
                        + first.get("next-page-token").asText()));
        assertThat(first.withArrayProperty("runs").addAll(second.withArrayProperty("runs")))
                .hasSize(7)
                .isEqualTo(hooks.runs(""));
        assertThat(second.has("next-page-token")).isFalse();

        assertInvalid(hooks.request().get("/runs?status=lost"), "status");
        String id = first.at("/runs/0/id").asText();
        assertInvalid(hooks.request().post("/runs/" + id + "/rerun"), "dry run");
        TestHooks.of(admin.newSchema()).request().get("/runs/" + id).then().statusCode(404);
    }

    @Test
    void oldRunsArePrunedAndUnfinishedOnesClosed() {
        UUID catalog = UUID.randomUUID();
        Run.Subject subject = new Run.Subject(catalog, "a", "pre-commit", "s", "t", UUID.randomUUID(), 1, "admin");
        List<Run> runs = LongStream.of(10, 20, 30)
                .mapToObj(start ->
                        new Run(UUID.randomUUID(), subject, RunStatus.RUNNING, 1, false, start, null, List.of(), null))
                .toList();
        // The start times are those of a replica whose clock is decades behind.
        List<Long> savedBy = new ArrayList<>();
        for (Run run : runs) {
            store.save(List.of(run));
            long saved = clock.millis();
            savedBy.add(await().until(clock::millis, now -> now > saved));
        }

        store.abandon(savedBy.get(1));
        store.prune(savedBy.get(0));

        assertThat(runs)
                .map(run -> store.find(catalog, run.id()).map(Run::status))
                .containsExactly(Optional.empty(), Optional.of(RunStatus.FAILED), Optional.of(RunStatus.RUNNING));
    }

    @Test
    void aDryRunShowsAnOldVersionAsItWas() {
        ok(orders.propose(object("userMetadata", "gold"), List.of(), Updates.setProperties("tier", "gold"))
                .send());
        orders.commit(Updates.setProperties("tier", "lead"));
        hooks.save(
                "show",
                lua(
                        "[pre-commit, post-create-table]",
                        "print(action.version, action.commit.message, action.before and action.before.properties.tier, action.after.properties.tier, action.after.columns[2].name)"));

        assertThat(output(hooks.test("show", orders, "version", 1))).isEqualTo("1\tgold\tnil\tgold\tregion\n");
        assertThat(output(hooks.test("show", orders))).isEqualTo("2\tWRITE\tgold\tlead\tregion\n");
        assertThat(output(hooks.test("show", orders, "event", "post-create-table")))
                .isEqualTo("0\tCREATE TABLE\tnil\tnil\tregion\n");
        assertInvalid(
                hooks.request()
                        .body(object("schema", "sales", "table", "orders", "version", 3))
                        .post("/actions/show/test"),
                "no version 3");
        assertThat(hooks.runs("")).isEmpty();
    }

    @Test
    void aDryRunSendsOnlyWhenAsked() {
        hooks.save("call", webhook("post-commit", receiver.url()));
        hooks.save("script", lua("post-commit", "require('net/http').request('" + receiver.url() + "')"));

        assertThat(output(hooks.test("call", orders)))
                .startsWith("Not sent: POST " + receiver.url())
                .contains("\"table\":\"orders\"");
        assertThat(hooks.test("script", orders).at("/hooks/0/error").asText()).contains("a dry run does not send");
        assertThat(receiver.requests).isEmpty();

        hooks.test("call", orders, "send", true);
        hooks.test("script", orders, "send", true);
        assertThat(receiver.requests).map(Receiver.Request::method).containsExactly("POST", "GET");
    }

    private static String output(JsonNode run) {
        return run.at("/hooks/0/output").asText() + run.at("/hooks/0/error").asText();
    }
}
