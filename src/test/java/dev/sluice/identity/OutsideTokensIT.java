package dev.sluice.identity;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Race;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestUser;
import io.restassured.response.Response;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The packaged server, with its issuers set by environment variables as an operator sets them. */
class OutsideTokensIT {
    private static TestIssuer corp;
    private static TestIssuer partner;
    private static TestIssuer late;
    private static ServerProcess server;
    private static Api admin;

    @BeforeAll
    static void start() {
        corp = new TestIssuer();
        partner = new TestIssuer();
        late = new TestIssuer();
        server = Authenticated.server()
                .env("SLUICE_AUTH_ISSUERS_CORP_URL", corp.url())
                .env("SLUICE_AUTH_ISSUERS_CORP_AUDIENCE", "sluice")
                .env("SLUICE_AUTH_ISSUERS_CORP_NAME_CLAIM", "email")
                .env("SLUICE_AUTH_ISSUERS_PARTNER_URL", partner.url())
                .env("SLUICE_AUTH_ISSUERS_PARTNER_JWKS_URL", partner.url() + "/keys")
                .env("SLUICE_AUTH_ISSUERS_PARTNER_AUDIENCE", "catalog, sluice")
                .env("SLUICE_AUTH_ISSUERS_PARTNER_GROUPS_CLAIM", "/realm/roles")
                .env("SLUICE_AUTH_ISSUERS_PARTNER_GROUP_PREFIX", "ext/")
                .env("SLUICE_AUTH_ISSUERS_LATE_URL", late.url())
                .env("SLUICE_AUTH_ISSUERS_LATE_AUDIENCE", "sluice")
                .start();
        admin = Api.at(server.url()).as(Authenticated.ADMIN_TOKEN);
    }

    @AfterAll
    static void stop() {
        try (ServerProcess running = server) {
            Stream.of(corp, partner, late).forEach(TestIssuer::close);
            assertThat(running.output()).doesNotContain("eyJ", "is not a setting", "ERROR");
        }
    }

    @Test
    void aFirstRequestMakesAPrincipalThatKeepsItsName() {
        String email = Api.uniqueName("ada") + "@example.com";
        ObjectNode claims = corp.claims().put("email", email);
        assertThat(nameOf(corp.sign(claims))).isEqualTo(email);
        assertThat(nameOf(corp.sign(claims.put("email", "changed@example.com"))))
                .isEqualTo(email);
        assertThat(ok(admin.sluice().get("/principals/{name}", email)).get("subject"))
                .isEqualTo(claims.get("sub"));

        ok(admin.sluice().body(object("disabled", true)).patch("/principals/{name}", email));
        assertUnauthenticated(corp.sign(claims), "disabled");
    }

    @Test
    void simultaneousFirstRequestsAllSucceed() {
        ObjectNode claims = corp.claims();
        String token = corp.sign(claims);

        assertThat(Race.run(8, runner -> nameOf(token)))
                .containsOnly(claims.get("sub").asText());
    }

    @Test
    void groupsComeFromEachTokenWithTheirIssuersPrefix() {
        ManagedTable table = admin.newSchema().managedTable("orders");
        ok(TestUser.change(
                admin,
                "catalog",
                table.schema().catalog(),
                object("principal", "corp:writers", "add", array("USE CATALOG", "USE SCHEMA", "MODIFY"))));
        ObjectNode claims = corp.claims();
        table.via(admin.as(corp.sign(claims.set("groups", array("writers", "unknown")))))
                .commit();
        assertThat(ok(admin.sluice().get("/principals/" + claims.get("sub").asText()))
                        .get("issuer-groups"))
                .isEqualTo(array("corp:unknown", "corp:writers"));
        table.via(admin.as(corp.sign(claims.without("groups")))).load().then().statusCode(403);

        Api outsider = admin.as(partner.sign(
                partner.claims().set("realm", object("roles", array("writers", "corp:writers")))));
        table.via(outsider).load().then().statusCode(403);
        ok(admin.classic()
                .body(object("owner", "ext/writers"))
                .patch("/permissions/catalog/" + table.schema().catalog()));
        ok(table.via(outsider).load());
    }

    @Test
    void meListsTheTokensGroupsBeforeAnyGrantNamesThem() {
        assertThat(ok(me(corp.sign(corp.claims().set("groups", array("new", "hires")))))
                        .get("groups"))
                .isEqualTo(array("corp:hires", "corp:new"));
    }

    @Test
    void aServiceWithoutAnEmailGoesByItsSubjectThoughNoEmailIsVerified() {
        ObjectNode claims = corp.claims().put("email_verified", false);

        assertThat(nameOf(corp.sign(claims))).isEqualTo(claims.get("sub").asText());
    }

    @Test
    void groupsThatTheIssuerLeftOutAreLoggedOnceAndExplainADenial() {
        ManagedTable table = admin.newSchema().managedTable("orders");
        for (ObjectNode marker : List.of(object("_claim_names", object("groups", "src1")), object("hasgroups", true))) {
            ObjectNode claims = corp.claims().setAll(marker);
            String token = corp.sign(claims);

            ok(me(token));
            assertRefused(table.via(admin.as(token)).load(), 403, "PermissionDeniedException", "left its groups out");
            assertThat(server.output()).containsOnlyOnce(claims.get("sub").asText() + "' has no groups");
        }
        assertThat(table.via(admin.as(corp.sign(corp.claims()))).load().asString())
                .contains("needs")
                .doesNotContain("groups");
    }

    @Test
    void noClaimPassesForAnotherPrincipal() {
        ObjectNode first = corp.claims();
        String taken = nameOf(corp.sign(first));
        for (String name :
                List.of("admin", "sluice", taken, TestUser.create(admin).name())) {
            assertUnauthenticated(corp.sign(corp.claims().put("email", name)), "name is taken");
            assertUnauthenticated(partner.sign(partner.claims().put("sub", name)), "name is taken");
        }
        assertUnauthenticated(corp.sign(corp.claims().put("email", "ext/staff")), "group prefix");
        assertUnauthenticated(
                corp.sign(corp.claims().put("email", "a@example.com").put("email_verified", false)), "verified");

        ok(admin.sluice()
                .body(object("name", "corp:boss", "administrator", true))
                .post("/principals"));
        assertThat(ok(me(corp.sign(first.set("groups", array("boss"))))).get("groups"))
                .isEmpty();
    }

    @Test
    void anAdministratorMayNameASubjectBeforehand() {
        ObjectNode claims = partner.claims();
        ObjectNode principal =
                object("name", Api.uniqueName("known"), "issuer", partner.url(), "subject", claims.get("sub"));
        ok(admin.sluice().body(principal).post("/principals"));
        assertThat(nameOf(partner.sign(claims))).isEqualTo(principal.get("name").asText());
        assertRefused(
                admin.sluice().body(principal.put("name", "twin")).post("/principals"),
                409,
                "AlreadyExistsException",
                "subject");
    }

    @Test
    void badTokensAreRefused() {
        long now = Instant.now().getEpochSecond();
        assertUnauthenticated(corp.sign(corp.claims().put("exp", now - 60)), "expired");
        assertUnauthenticated(corp.sign(corp.claims().without("exp")), "no expiry");
        assertUnauthenticated(corp.sign(corp.claims().put("nbf", now + 300)), "not valid");
        assertUnauthenticated(corp.sign(corp.claims().put("aud", "other")), "audience sluice");
        assertUnauthenticated(corp.sign(corp.claims().without("aud")), "audience sluice");
        assertUnauthenticated(corp.sign(corp.claims().without("sub")), "not valid");
        assertUnauthenticated(corp.sign(corp.claims().put("sub", "a\0b")), "subject");
        assertUnauthenticated(corp.sign(corp.claims().without("iss")), "issuer");
        assertUnauthenticated(corp.sign(corp.claims(), "none", null), "signature");
        assertUnauthenticated(
                corp.sign(corp.claims(), "HS256", new SecretKeySpec(corp.publicKey(), "HmacSHA256")), "signature");
        assertUnauthenticated(partner.sign(corp.claims()), "signature");
        String good = corp.sign(corp.claims());
        String other = corp.sign(corp.claims());
        assertUnauthenticated(
                good.substring(0, good.lastIndexOf('.')) + other.substring(other.lastIndexOf('.')), "signature");
        assertUnauthenticated("!!!" + good.substring(good.indexOf('.')), "JWT");
        assertUnauthenticated("a..c", "JWT");
    }

    @Test
    void anUnlistedIssuerIsNeverContacted() {
        try (TestIssuer unlisted = new TestIssuer()) {
            assertUnauthenticated(unlisted.sign(unlisted.claims()), unlisted.url());
            assertThat(unlisted.requestCount()).isZero();
        }
    }

    @Test
    void anIssuerIsFirstAskedAtItsFirstTokenAndMayBeDownOrRotateItsKey() {
        assertThat(late.requestCount()).isZero();
        late.down = true;
        assertRefused(me(late.sign(late.claims())), 503, "InternalServerErrorException", "keys");
        late.down = false;
        String old = late.sign(late.claims());
        ok(me(old));
        late.rotateKey();
        ok(me(late.sign(late.claims())));
        assertUnauthenticated(old, "signature");
    }

    private static Response me(String token) {
        return admin.as(token).sluice().get("/me");
    }

    private static String nameOf(String token) {
        return ok(me(token)).get("name").asText();
    }

    private static void assertUnauthenticated(String token, String mention) {
        assertRefused(me(token), 401, "NotAuthorizedException", mention);
    }
}
