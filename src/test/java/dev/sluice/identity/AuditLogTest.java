package dev.sluice.identity;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Audit;
import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Scope;
import dev.sluice.access.Target;
import dev.sluice.hooks.TestHooks;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Backup;
import dev.sluice.testing.CapturedLog;
import dev.sluice.testing.Json;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Minio;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.util.List;
import java.util.logging.Level;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(Authenticated.class)
class AuditLogTest {
    private final Api admin = Authenticated.admin();

    @Inject
    Gate gate;

    private ManagedTable table;
    private TestUser user;

    @BeforeEach
    void createTableAndWriter() {
        table = admin.newSchema().managedTable("orders");
        user = TestUser.create(admin).reaching(table.schema(), "SELECT", "MODIFY");
    }

    @Test
    void aRecoveryIsLoggedWithEachTableThatItChanges() {
        Backup backup = Backup.of(table.id());
        table.commit().publish();
        backup.restore();

        List<JsonNode> lines = audited(() -> Stream.of(user.api(), admin)
                .forEach(
                        api -> api.sluice().body(object("table-id", table.id())).post("/recover")));

        assertThat(lines)
                .map(line ->
                        line.get("action").asText() + " " + line.get("outcome").asText())
                .containsExactly("Recover DENIED", "Recover ALLOWED", "RecoverTable ALLOWED");
        assertThat(lines.get(2).get("object-id").asText()).isEqualTo(table.id());
        assertThat(lines.get(2).at("/details/dry-run").asText()).isEqualTo("false");
    }

    @Test
    void writesVendsAndDenialsAreLoggedAndAllowedReadsAreNot() {
        ManagedTable seen = table.via(user.api());
        List<JsonNode> lines = audited(() -> {
            ok(seen.load());
            seen.commit();
            ok(seen.credentials("READ"));
            seen.delete();
            user.api().sluice().get("/principals");
        });
        assertThat(lines)
                .map(line ->
                        line.get("action").asText() + " " + line.get("outcome").asText())
                .containsExactly(
                        "WriteTable ALLOWED",
                        "VendTableCredential ALLOWED",
                        "DeleteTable DENIED",
                        "ListPrincipals DENIED");
        assertThat(lines.subList(0, 3)).allSatisfy(line -> {
            assertThat(line.get("caller").asText()).isEqualTo(user.name());
            assertThat(line.get("object").asText()).isEqualTo(table.fullName());
            assertThat(line.get("request-id").asText()).matches("[0-9a-f]{16}");
            assertThat(line.get("object-id").asText()).isEqualTo(table.id());
        });
        assertThat(lines.get(1).at("/details/operation").asText()).isEqualTo("READ");
        assertThat(lines.get(2).get("reason").asText()).contains("MANAGE");
    }

    @Test
    void allowedReadsAreLoggedOnRequest() {
        ReadTable read = new ReadTable(new Target.TableName(table.schema().catalog(), "sales", "orders"));
        Scope scope = gate.admit(new Caller.Named(user.name()), read).scope();
        assertThat(audited(() -> new AuditLog(() -> true).decided(read, scope, Audit.Outcome.ALLOWED, null)))
                .map(line -> line.get("action").asText())
                .containsExactly("ReadTable");
    }

    @Test
    void aChangeOfGrantsSaysWhatItChanged() {
        List<JsonNode> lines =
                audited(() -> user.revoke("schema", table.schema().fullName(), "MODIFY"));
        assertThat(lines)
                .map(line -> line.at("/details/changes"))
                .containsExactly(array("REVOKE MODIFY FROM " + user.name()));
    }

    @Test
    void aChangeOfHooksSaysWhichFileAndHow() {
        TestHooks hooks = TestHooks.of(table.schema());
        List<JsonNode> lines = audited(() -> {
            hooks.save("guard", TestHooks.lua("pre-commit", "return"));
            hooks.request().delete("/actions/guard").then().statusCode(204);
        });
        assertThat(lines)
                .map(line -> line.get("details"))
                .containsExactly(
                        object("operation", "SAVE_ACTION", "name", "guard"),
                        object("operation", "DELETE_ACTION", "name", "guard"));
    }

    @Test
    void handingOverStorageNamesTheNewOwner() {
        String name = Api.uniqueName("landing");
        ok(admin.classic()
                .body(object("name", name, "url", "file:///srv/" + name))
                .post("/external-locations"));
        ok(admin.createCredential(name, Minio.ROLE));
        List<JsonNode> lines = audited(() -> {
            ok(admin.classic().body(object("owner", user.name())).patch("/external-locations/" + name));
            ok(admin.classic().body(object("owner", user.name())).patch("/credentials/" + name));
        });
        assertThat(lines).map(line -> line.at("/details/owner").asText()).containsExactly(user.name(), user.name());
    }

    @Test
    void badTokensAreLoggedAndANameCannotForgeALine() {
        user.revokeToken();
        List<JsonNode> lines = audited(() -> {
            admin.as(null).classic().header("X-Request-Id", "first").get("/catalogs");
            user.api().classic().header("X-Request-Id", "second").get("/catalogs/{name}", "x\"\nINFO forged");
        });
        assertThat(lines)
                .map(line -> line.get("outcome").asText())
                .containsExactly("UNAUTHENTICATED", "UNAUTHENTICATED");
        assertThat(lines).map(line -> line.get("request-id").asText()).containsExactly("first", "second");
        assertThat(lines.get(1).get("object").asText()).isEqualTo("x\"\nINFO forged");
    }

    @Test
    void aRefusedRequestCannotFloodTheLog() {
        JsonNode[] changes = IntStream.range(0, 500)
                .mapToObj(index -> object("principal", "group" + index, "add", array("SELECT")))
                .toArray(JsonNode[]::new);
        List<JsonNode> lines = audited(() -> {
            user.api()
                    .classic()
                    .body(object("catalog_name", "x".repeat(100_000), "name", "s"))
                    .post("/schemas");
            TestUser.change(user.api(), "table", table.fullName(), changes);
        });
        assertThat(lines)
                .hasSize(2)
                .allSatisfy(line -> assertThat(line.toString()).hasSizeLessThan(3000));
    }

    @Test
    void noTokenReachesAnyLog() {
        try (CapturedLog log = new CapturedLog("", Level.INFO, "%s%e")) {
            TestUser other = TestUser.create(admin);
            String oauth = other.oauthToken();
            other.revokeToken();
            for (String token : List.of(other.token(), oauth, other.token() + "x", Authenticated.ADMIN_TOKEN + "x")) {
                admin.as(token).classic().body("{").post("/catalogs").then().statusCode(401);
            }
            assertThat(String.join("\n", log.lines()))
                    .contains("UNAUTHENTICATED", "CreateToken")
                    .doesNotContain(other.token(), oauth, Authenticated.ADMIN_TOKEN);
        }
    }

    private static List<JsonNode> audited(Runnable requests) {
        try (CapturedLog log = new CapturedLog("dev.sluice.audit", Level.INFO, "%t %s")) {
            requests.run();
            assertThat(log.lines()).noneMatch(line -> line.contains("\n"));
            // The post hooks of other tests are audited too, on the task workers' threads.
            return log.lines().stream()
                    .filter(line -> !line.startsWith("sluice-"))
                    .map(line -> Json.parse(line.substring(line.indexOf('{'))))
                    .toList();
        }
    }
}
