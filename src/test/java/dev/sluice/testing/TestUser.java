package dev.sluice.testing;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.http.ContentType;
import io.restassured.response.Response;

/** A new principal with one token, and the administrator who manages it. Privileges are spelt as in the API. */
public record TestUser(Api admin, String name, String tokenId, String token) {
    public static TestUser create(Api admin, String... groups) {
        String name = Api.uniqueName("user");
        ok(admin.sluice().body(object("name", name, "groups", groups)).post("/principals"));
        JsonNode token = ok(admin.sluice().body(object()).post("/principals/{name}/tokens", name));
        return new TestUser(
                admin, name, token.get("id").asText(), token.get("token").asText());
    }

    /** Calls as this user. */
    public Api api() {
        return admin.as(token);
    }

    /** For example {@code grant("table", table.fullName(), "SELECT")}. */
    public TestUser grant(String type, String fullName, String... privileges) {
        ok(change(admin, type, fullName, object("principal", name, "add", privileges)));
        return this;
    }

    public TestUser revoke(String type, String fullName, String... privileges) {
        ok(change(admin, type, fullName, object("principal", name, "remove", privileges)));
        return this;
    }

    /** Grants USE CATALOG and USE SCHEMA, and these privileges on the schema. */
    public TestUser reaching(TestSchema schema, String... privileges) {
        return grant("catalog", schema.catalog(), "USE CATALOG")
                .grant("schema", schema.fullName(), "USE SCHEMA")
                .grant("schema", schema.fullName(), privileges);
    }

    public TestUser owning(String type, String fullName) {
        ok(admin.classic().body(object("owner", name)).patch("/permissions/{type}/{name}", type, fullName));
        return this;
    }

    /** Trades the user's token for a short-lived one at the OAuth endpoint. */
    public String oauthToken() {
        return ok(admin.as(null)
                        .sluice()
                        .contentType(ContentType.URLENC)
                        .body("grant_type=client_credentials&client_id=" + name + "&client_secret=" + token)
                        .post("/oauth/token"))
                .get("access_token")
                .asText();
    }

    public void disable() {
        ok(admin.sluice().body(object("disabled", true)).patch("/principals/{name}", name));
    }

    public void revokeToken() {
        admin.sluice()
                .delete("/principals/{name}/tokens/{id}", name, tokenId)
                .then()
                .statusCode(204);
    }

    /** Sends changes of the form {@code {principal, add, remove}} as any caller. */
    public static Response change(Api caller, String type, String fullName, JsonNode... changes) {
        return caller.classic()
                .body(object("changes", array((Object[]) changes)))
                .patch("/permissions/{type}/{name}", type, fullName);
    }
}
