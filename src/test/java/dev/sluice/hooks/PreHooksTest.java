package dev.sluice.hooks;

import static dev.sluice.hooks.TestHooks.commit;
import static dev.sluice.hooks.TestHooks.lua;
import static dev.sluice.hooks.TestHooks.webhook;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Json;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.SqlStatements;
import dev.sluice.testing.Updates;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(HooksProfile.class)
class PreHooksTest extends WithHooks {
    private static final String REFUSE = "require('hook').fail('not ' .. action.table)";

    @Test
    void aCreateCanBeRefusedThroughEitherApi() {
        hooks.save(
                "names",
                lua(
                        "{pre-create-branch: {branches: [SAL*], tables: ['tmp_?']}}",
                        "print(action.event_type, action.before, action.commit.operation)\n" + REFUSE));

        assertInvalid(schema.stage("tmp_1").tryCreate(), "not tmp_1");
        assertThat(hooks.awaitRun("").at("/hooks/0/output").asText())
                .isEqualTo("pre-create-branch\tnil\tCREATE TABLE\n");
        assertInvalid(schema.createClassic(schema.viewRequest("tmp_2", "SELECT 1 AS id")), "not tmp_2");
        schema.table("tmp_1").load().then().statusCode(404);
        schema.managedTable("tmp_12");
    }

    @Test
    void backfillReportsAndResendsFireNothing() {
        Proposal first = orders.commit().publish();
        hooks.save("never", lua("pre-commit", REFUSE));

        ok(orders.update(Updates.backfilled(1)));
        ok(first.send());

        assertThat(hooks.runs("")).isEmpty();
    }

    @Test
    void neitherAPassingHookNorOneForAnotherTableAddsAStatement() {
        ManagedTable other = schema.managedTable("other");
        hooks.save("pass", lua("{pre-commit: {tables: orders}, post-commit: {tables: orders}}", "print('fine')"));
        orders.commit();

        assertThat(SqlStatements.during(other::commit)).isEqualTo(2);
        assertThat(SqlStatements.during(orders::commit)).isEqualTo(2);
        assertThat(hooks.runs("event=pre-commit").findValuesAsText("table")).containsExactly("orders", "orders");
    }

    @Test
    void aScriptSeesTheEvent() {
        hooks.save(
                "show",
                lua("pre-commit", "print(require('encoding/json').marshal({action = action, username = username}))"));

        Proposal proposal = orders.propose(
                object("userMetadata", "{\"n\": 9007199254740993, \"o\": {\"a\": 1}}"),
                List.of(),
                Updates.setProperties("tier", "gold"));
        ok(proposal.send());
        JsonNode run = hooks.awaitRun("version=1");
        JsonNode seen = Json.parse(run.at("/hooks/0/output").asText());
        JsonNode action = seen.get("action");

        assertThat(seen.get("username").asText()).isEqualTo("admin");
        assertThat(Stream.of(
                                "action_name",
                                "hook_id",
                                "run_id",
                                "event_type",
                                "repository_id",
                                "branch_id",
                                "table",
                                "version",
                                "commit_id")
                        .map(key -> action.get(key).asText()))
                .containsExactly(
                        "show",
                        "check",
                        run.get("id").asText(),
                        "pre-commit",
                        schema.catalog(),
                        "sales",
                        "orders",
                        "1",
                        orders.id() + "@1");
        assertThat(action.at("/commit/metadata")).isEqualTo(object("n", "9007199254740993", "o", "{\"a\":1}"));
        assertThat(action.at("/commit/parents")).isEqualTo(array(orders.id() + "@0"));
        assertThat(action.at("/commit/message").asText()).isEqualTo("WRITE");
        assertThat(Instant.parse(action.at("/commit/creation_date").asText()).toEpochMilli())
                .isEqualTo(proposal.commit().get("timestamp").asLong());
        assertThat(action.at("/before/properties").has("tier")).isFalse();
        assertThat(action.at("/after/properties/tier").asText()).isEqualTo("gold");
        assertThat(action.at("/after/protocol/min_writer_version").asInt()).isEqualTo(7);

        ok(commit(orders, "{not json"));
        assertThat(Json.parse(hooks.awaitRun("version=2").at("/hooks/0/output").asText())
                        .at("/action/commit/message")
                        .asText())
                .isEqualTo("{not json");
    }

    @Test
    void conditionsPickTheHooksAfterAFailure() {
        hooks.save("steps", """
                on: pre-commit
                hooks:
                  - {id: early, type: lua, if: failure(), properties: {script: print(1)}}
                  - {id: broken, type: lua, properties: {script: "local t\\nprint(t.x)"}}
                  - {id: next, type: lua, properties: {script: print(2)}}
                  - {id: alert, type: lua, if: failure(), properties: {script: print(3)}}
                  - {id: tidy, type: lua, if: true, properties: {script: print(4)}}
                """);

        assertInvalid(orders.propose().send(), "hook 'broken'", "broken:2: attempt to index a nil value");

        assertThat(hooks.awaitRun("").get("hooks").findValuesAsText("status"))
                .containsExactly("skipped", "failed", "skipped", "completed", "completed");
    }

    @Test
    void aWebhookRefusesWithItsReplyOrBySilence() {
        hooks.save("ask", webhook("pre-commit", receiver.url()).replace("{url", "{timeout: 2s, url"));
        orders.commit();

        receiver.answer(request -> new Receiver.Answer(422, "closed for the quarter"));
        assertInvalid(orders.propose().send(), "422: closed for the quarter");
        receiver.answer(request -> new Receiver.Answer(200, "x".repeat(5 << 20)));
        assertInvalid(orders.propose().send(), "over the limit of 4 MiB");
        receiver.answer(request -> Receiver.after(new CountDownLatch(1)));
        assertInvalid(orders.propose().send(), "did not finish within 2000 ms");
    }

    @Test
    void aRunShowsFromItsStartAndHoldsUpNoOtherTable() throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        receiver.answer(request -> Receiver.after(release));
        hooks.save("slow", webhook("{pre-commit: {tables: orders}}", receiver.url()));

        CompletableFuture<Proposal> waiting =
                CompletableFuture.supplyAsync(orders::commit, job -> new Thread(job).start());
        assertThat(hooks.awaitRun("status=running").at("/hooks/0/status").asText())
                .isEqualTo("running");
        schema.managedTable("other").commit();
        release.countDown();

        assertThat(waiting.get().version()).isEqualTo(1);
        assertThat(hooks.runs("status=completed")).hasSize(1);
    }

    @Test
    void aHookThatKeepsRunningAwayIsSuspendedUntilItIsSaved() {
        String action = lua("pre-commit", "while action.commit.message == 'spin' do end") + "      timeout: 500ms\n";
        hooks.save("spin", action);

        for (int strike = 0; strike < 3; strike++) {
            assertInvalid(commit(orders, "spin"), "did not finish within 500 ms");
        }
        assertInvalid(commit(orders, "calm"), "ran away 3 times in a row");
        schema.managedTable("other").commit();

        hooks.save("spin", action);
        ok(commit(orders, "calm"));
    }
}
