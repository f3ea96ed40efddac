package dev.sluice.http;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ExampleRequests;
import dev.sluice.testing.OpenApiDocument;
import dev.sluice.testing.OpenApiDocument.Operation;
import dev.sluice.testing.RawHttp;
import dev.sluice.testing.RawHttp.Reply;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A name means one object, however a client escapes it or fails to. */
@QuarkusTest
@TestProfile(Authenticated.class)
class RequestTargetsTest {
    private final Api admin = Authenticated.admin();
    private RawHttp raw;

    @BeforeEach
    void connect() {
        raw = new RawHttp(admin.url(), Authenticated.ADMIN_TOKEN);
    }

    @Test
    void everyRouteReadsAnUnescapedNameAsItReadsTheEscapedOne() {
        assertSoftly(softly -> forEachName((operation, send) -> {
            for (String ending : List.of(";old", ";v=1", "é")) {
                String encoded = URLEncoder.encode(ending, StandardCharsets.UTF_8);
                // The first request may create or delete something. After that, the same one changes nothing.
                softly.assertThat(send.apply(encoded).status()).as(operation).isLessThan(500);
                Reply escaped = send.apply(encoded);
                Reply unescaped = send.apply(ending);
                String what = operation + " with " + ending;
                softly.assertThat(unescaped.status())
                        .as(what)
                        .isEqualTo(escaped.status())
                        .isLessThan(500);
                if (escaped.status() >= 400) {
                    softly.assertThat(unescaped.body()).as(what).isEqualTo(escaped.body());
                }
            }
        }));
    }

    @Test
    void everyRouteRefusesANameThatItCannotBeSureOf() {
        assertSoftly(softly -> forEachName((operation, send) -> {
            for (String ending : List.of("#old", "?old", "/x/..", "/.", "/%2e%2E", "//", "%FF", "%", "%zz", "\\old")) {
                softly.assertThat(send.apply(ending).status())
                        .as("%s with %s", operation, ending)
                        .isEqualTo(400);
            }
            softly.assertThat(send.apply("%00").status())
                    .as("%s with NUL", operation)
                    .isLessThan(500);
        }));
    }

    @ParameterizedTest
    @CsvSource({
        "orders;old, orders;old",
        "orders;, orders;",
        "orders+old, orders+old",
        "orders%2Bold, orders+old",
        "orders%253Bold, orders%3Bold",
        "%256Frders, %6Frders",
        "orders%252F, orders%2F",
        "orders%3Fold%23%5C, orders?old#\\",
        "ordersé, ordersé",
        "orders%C3%A9é, orderséé"
    })
    void aDropTakesTheNamedTableAndNoOther(String written, String name) {
        TestSchema schema = admin.newSchema();
        TestTable bystander = schema.managedTable("orders");
        for (String target : List.of(
                Api.CLASSIC + "/tables/" + schema.fullName() + "." + written,
                Api.DELTA + schema.table(written).path())) {
            ok(schema.createClassic(schema.viewRequest(name, "select 1")));

            assertThat(raw.send("DELETE", target).status()).isIn(200, 204);
            assertThat(raw.send("DELETE", target).status()).isEqualTo(404);
            assertThat(ok(schema.listTables()).get("tables"))
                    .extracting(table -> table.get("name").asText())
                    .containsExactly(bystander.name());
        }
    }

    @ParameterizedTest
    @CsvSource({
        ";old?force=true, 404",
        "%2F?force=true, 404",
        "?old?force=true, 400",
        "?, 400",
        "?force=true&force=false, 400",
        "?force=true&FORCE=false, 400",
        "?force=true;old, 400"
    })
    void aSchemaOutlivesADropThatMayMeanAnother(String ending, int status) {
        String target = Api.CLASSIC + "/schemas/" + admin.newSchema().fullName();

        assertThat(raw.send("DELETE", target + ending).status()).isEqualTo(status);
        assertThat(raw.send("GET", target).status()).isEqualTo(200);
    }

    @Test
    void aNameInTheQueryIsReadWhole() {
        String catalog = admin.newCatalog();
        admin.newSchema(catalog, "sales");
        String listing = Api.CLASSIC + "/schemas?catalog_name=" + catalog;

        assertThat(raw.send("GET", listing + ";old").body()).contains("CATALOG_NOT_FOUND", catalog + ";old");
        assertThat(raw.send("GET", listing + "&old").body()).contains("%26");
        assertThat(raw.send("GET", listing + "&catalog_name=other").body()).contains("two values");
        assertThat(raw.send("GET", listing + "&catalog_name=" + catalog + "&").body())
                .contains("sales");
    }

    @Test
    void aPrincipalsNameMayEndInASlash() {
        String name = Api.uniqueName("team");
        ok(admin.sluice().body(object("name", name)).post("/principals"));
        ok(admin.sluice().body(object("name", name + "/")).post("/principals"));
        String target = Api.SLUICE + "/principals/" + name;
        String disable = object("disabled", true).toString();

        assertThat(raw.send("PATCH", target + "/", disable).status()).isEqualTo(400);
        assertThat(raw.send("PATCH", target + "%2F", disable).body()).contains(name + "/", "\"disabled\":true");
        assertThat(raw.send("GET", target).body()).contains("\"disabled\":false");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/" + Api.DELTA, Api.CLASSIC + "//delta/v1/", "/%61pi/2.1/unity-catalog/%64elta/v1"})
    void theFiltersSeeTheRouteThatTheRouterSees(String root) {
        TestSchema schema = admin.newSchema();
        TestTable table = schema.managedTable("orders");

        assertThat(raw.send("GET", root + table.path() + "/").body()).contains(table.id());
        assertThat(raw.send("GET", root + schema.table("absent").path()).body()).contains("NoSuchTableException");
        assertThat(new RawHttp(admin.url(), "none")
                        .send("GET", root + table.path())
                        .body())
                .contains("NotAuthorizedException");
    }

    @Test
    void aSemicolonHidesNoRouteFromTheFilters() {
        assertThat(raw.send("GET", "/api/sluice;x/v1/me").status()).isEqualTo(404);
        assertThat(raw.send("GET", "/;x/api/sluice/v1/me").status()).isEqualTo(404);
    }

    /** Offers each path parameter of each operation, as a function that sends the example with an ending on that value. */
    private void forEachName(BiConsumer<String, Function<String, Reply>> check) {
        TestSchema schema = admin.newSchema();
        TestTable table = schema.managedTable("orders");
        Map<String, String> real =
                new HashMap<>(Map.of("catalog", schema.catalog(), "schema", schema.name(), "table", table.name()));
        for (Operation operation : OpenApiDocument.servedAt(admin.url()).operations()) {
            real.put("full_name", operation.path().contains("/schemas/") ? schema.fullName() : table.fullName());
            String body = operation.jsonRequest().path("example").toString();
            operation.parameters().stream()
                    .filter(parameter -> parameter.get("in").asText().equals("path"))
                    .forEach(varied -> check.accept(
                            operation + " at " + varied.get("name"),
                            ending -> raw.send(operation.method(), target(operation, real, varied, ending), body)));
        }
        ok(table.load());
    }

    private static String target(Operation operation, Map<String, String> real, JsonNode varied, String ending) {
        String path = operation.path();
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (JsonNode parameter : operation.parameters()) {
            String name = parameter.get("name").asText();
            String value = real.getOrDefault(name, ExampleRequests.exampleOf(parameter));
            if (parameter.get("in").asText().equals("path")) {
                path = path.replace("{" + name + "}", parameter.equals(varied) ? value + ending : value);
            } else if (!value.isEmpty()) {
                query.add(name + "=" + URLEncoder.encode(value, StandardCharsets.UTF_8));
            }
        }
        return path + query;
    }
}
