package dev.sluice.hooks;

import static dev.sluice.hooks.TestHooks.lua;
import static dev.sluice.hooks.TestHooks.webhook;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Receiver.Answer;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a hook cannot read, use, reach or show. */
@QuarkusTest
@TestProfile(HooksProfile.class)
class ConfinementTest extends WithHooks {
    private static final String READ_SALARIES =
            "print((require('catalog').list_objects(action.catalog, 'sales', '', 'tables/salaries/')))";

    @Test
    void onlyThoseWhoManageTheCatalogUseItsHookRoutes() {
        hooks.save("a", lua("post-commit", "return"));
        TestUser user = TestUser.create(admin).reaching(schema, "SELECT", "MODIFY", "MANAGE");
        TestHooks as = new TestHooks(user.api(), schema.catalog());
        String run = "/runs/" + UUID.randomUUID();
        Supplier<List<Integer>> statuses = () -> Stream.of(
                        as.request().get("/actions"),
                        as.request().get("/actions/a"),
                        as.put("/actions/b", lua("post-commit", "return")),
                        as.request().delete("/actions/b"),
                        as.put("/scripts/s", "return"),
                        as.request().get("/scripts"),
                        as.request().get("/scripts/s"),
                        as.request().delete("/scripts/s"),
                        as.request()
                                .body(object("schema", "sales", "table", "orders"))
                                .post("/actions/a/test"),
                        as.request().get("/runs"),
                        as.request().get(run),
                        as.request().post(run + "/rerun"))
                .map(Response::statusCode)
                .toList();

        assertThat(statuses.get()).containsOnly(403);
        user.grant("catalog", schema.catalog(), "MANAGE");
        assertThat(statuses.get()).containsExactly(200, 200, 200, 204, 200, 200, 200, 204, 200, 200, 404, 404);
    }

    @Test
    void aPreHookReadsWhatAuthorAndCallerBothMayAndAPostHookWhatItsAuthorMay() {
        ManagedTable salaries = schema.managedTable("salaries");
        TestUser author = TestUser.create(admin).reaching(schema).grant("catalog", schema.catalog(), "MANAGE");
        TestUser writer = TestUser.create(admin).reaching(schema, "MODIFY");
        new TestHooks(author.api(), schema.catalog()).save("peek", lua("[pre-commit, post-commit]", READ_SALARIES));

        assertThat(statusesOf(orders)).containsExactly("403", "403");
        author.grant("table", salaries.fullName(), "SELECT");
        assertThat(statusesOf(orders)).containsExactly("200", "200");
        assertThat(statusesOf(orders.via(writer.api()))).containsExactly("403", "200");
        author.disable();
        assertThat(statusesOf(orders)).containsExactly("403", "403");
    }

    @Test
    void editingAScriptDoesNotBorrowTheRightsOfTheActionsAuthor() {
        schema.managedTable("salaries");
        ok(hooks.put("/scripts/peek.lua", READ_SALARIES));
        hooks.save(
                "peek",
                "on: [pre-commit, post-commit]\nhooks: [{id: peek, type: lua, properties: {script_path: peek.lua}}]");
        assertThat(statusesOf(orders)).containsExactly("200", "200");

        TestUser editor = TestUser.create(admin).grant("catalog", schema.catalog(), "MANAGE");
        ok(new TestHooks(editor.api(), schema.catalog()).put("/scripts/peek.lua", READ_SALARIES));

        assertThat(statusesOf(orders)).containsExactly("403", "403");
    }

    @Test
    void aHookStaysInItsCatalogWhateverItsAuthorOwns() {
        ManagedTable foreign = admin.newSchema().managedTable("orders");

        assertThat(hooks.evaluate(orders, """
                local catalog, other, ref = require('lakefs'), '%s', '%s@0'
                print((catalog.get_repo(other)), (catalog.get_table(other, 'sales', 'orders')), (catalog.list_objects(action.catalog, ref)))
                require('formats').delta_client().get_table(action.catalog, ref, 'tables/orders')
                """.formatted(foreign.schema().catalog(), foreign.id())))
                .startsWith("403\t403\t403\n")
                .endsWith("cannot reach outside it.");
    }

    @Test
    void aSecretServesItsOwnCatalogAndIsMaskedEverywhere() {
        String action = """
                on: pre-commit
                hooks:
                  - id: echo
                    type: webhook
                    properties:
                      url: %s/?a=1
                      headers:
                        Authorization: Bearer {{ ENV.SLUICE_HOOK_TOKEN }}
                      query_params:
                        key: [{{ ENV.SLUICE_HOOK_SIGNING_KEY }}, 2]
                  - id: show
                    type: lua
                    if: true
                    properties:
                      args: {deep: [{token: "{{ENV.SLUICE_HOOK_TOKEN}}"}]}
                      script: print(#args.deep[1].token) print(string.rep(' ', 65520) .. args.deep[1].token) error(args.deep[1].token)
                """.formatted(receiver.url());
        assertInvalid(hooks.put("/actions/a", action), "Line 8", "SLUICE_HOOK_TOKEN is not set for this catalog");
        ok(admin.classic().body(object("name", "vault")).post("/catalogs"));
        ManagedTable table = admin.newSchema("vault", "sales").managedTable("orders");
        TestHooks vault = new TestHooks(admin, "vault");
        vault.save("a", action);
        receiver.answer(request -> new Answer(401, request.header("Authorization") + " " + request.url()));

        assertInvalid(table.propose().send(), "401: Bearer *** /?a=1&key=***&key=2");

        assertThat(receiver.requests.get(0).header("Authorization")).isEqualTo("Bearer " + HooksProfile.VAULT_TOKEN);
        assertThat(receiver.requests.get(0).url().getQuery())
                .isEqualTo("a=1&key=" + HooksProfile.SIGNING_KEY + "&key=2");
        JsonNode run = vault.awaitRun("");
        assertThat(run.at("/hooks/1/output").asText())
                .startsWith("22\n")
                .endsWith(" ***...\n[The output is cut at 64 KiB.]\n");
        assertThat(run.at("/hooks/1/error").asText()).isEqualTo("show:1: ***");
        assertThat(run.toString()).doesNotContain("vault-token", "signing");

        ok(admin.classic().body(object("new_name", "vault_no_more")).patch("/catalogs/vault"));
        JsonNode renamed = new TestHooks(admin, "vault_no_more").test("a", table, "send", true);
        assertThat(renamed.at("/hooks/0/error").asText()).contains("is not set for this catalog");
        assertThat(receiver.requests).hasSize(1);
    }

    @Test
    void callsGoOnlyToAllowedHostsAndFollowNoRedirect() {
        String sameServerByAnotherName = receiver.url().replace("127.0.0.1", "localhost");
        assertInvalid(hooks.put("/actions/a", webhook("pre-commit", sameServerByAnotherName)), "Line 2", "allow-list");
        hooks.save("a", lua("pre-commit", "require('net/http').request('" + sameServerByAnotherName + "')"));
        assertInvalid(orders.propose().send(), "check:1:", "allow-list");
        assertThat(receiver.requests).isEmpty();

        receiver.answer(request -> new Answer(302, "moved"));
        hooks.save("a", webhook("pre-commit", receiver.url()));
        assertInvalid(orders.propose().send(), "follow no redirect");
        hooks.save("a", lua("pre-commit", """
                local code, body, headers, status = require('net/http').request({url = '%s', method = 'put', body = 'é', headers = {Many = {'1', '2'}}})
                error(table.concat({code, body, headers['Content-Length'], status}, ','))
                """.formatted(receiver.url())));
        assertInvalid(orders.propose().send(), "302,moved,5,302 Found");

        assertThat(receiver.requests)
                .map(request -> request.method() + request.url())
                .containsExactly("POST/", "PUT/");
        assertThat(receiver.requests.get(1).headers().get("Many")).containsExactly("1", "2");
        assertThat(receiver.requests.get(1).body()).isEqualTo("é");
    }

    /** What the pre and the post hook of the next commit print. */
    private List<String> statusesOf(ManagedTable table) {
        long version = table.commit().version();
        return Stream.of("pre-commit", "post-commit")
                .map(event -> hooks.awaitRun("status=completed&version=" + version + "&event=" + event)
                        .at("/hooks/0/output")
                        .asText()
                        .strip())
                .toList();
    }
}
