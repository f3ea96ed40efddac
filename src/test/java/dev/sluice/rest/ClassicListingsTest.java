package dev.sluice.rest;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ClassicListingsTest extends InNewSchema {
    @Test
    void withoutAPageSizeEverythingIsListed() {
        // More than the page that other servers impose.
        List<String> names = IntStream.range(100, 160).mapToObj(n -> "t" + n).toList();
        names.forEach(schema::externalTable);

        for (Map<String, Object> paging : List.of(Map.<String, Object>of(), Map.<String, Object>of("max_results", 0))) {
            JsonNode page = ok(tables(paging));
            assertThat(names(page.get("tables"))).isEqualTo(names);
            assertThat(page.has("next_page_token")).isFalse();
        }
    }

    @Test
    void pagesCoverEachEntryOnceInOrder() {
        for (String name : List.of("d", "B", "é", "a", "C")) {
            schema.externalTable(name);
            api.newSchema(schema.catalog(), name);
        }

        assertThat(walk("tables", 2, this::tables)).containsExactly("a", "B", "C", "d", "é");
        assertThat(walk("schemas", 2, this::schemas)).containsExactly("a", "B", "C", "d", "sales", "é");
        assertThat(walk("catalogs", 40, this::catalogs))
                .isEqualTo(names(ok(catalogs(Map.of())).get("catalogs")));
    }

    @Test
    void aListedTableFollowsEveryChange() {
        TestTable table = schema.externalTable("a");
        String catalog = Api.uniqueName("c");
        Consumer<String> listedAsItIsRead = name -> {
            String[] parts = name.split("\\.", -1);
            JsonNode listed = ok(api.classic()
                    .queryParams("catalog_name", parts[0], "schema_name", parts[1])
                    .get("/tables"));
            assertThat(listed.get("tables")).containsExactly(ok(api.classic().get("/tables/" + name)));
        };
        listedAsItIsRead.accept(table.fullName());

        ok(table.update(object("action", "set-properties", "updates", object("tier", "gold"))));
        listedAsItIsRead.accept(table.fullName());
        ok(api.classic().body(object("new_name", "sold")).patch("/schemas/" + schema.fullName()));
        listedAsItIsRead.accept(schema.catalog() + ".sold.a");
        ok(api.classic().body(object("new_name", catalog)).patch("/catalogs/" + schema.catalog()));
        listedAsItIsRead.accept(catalog + ".sold.a");
    }

    @Test
    void aDeleteBetweenPagesSkipsNothing() {
        Stream.of("a", "b", "c", "d").forEach(schema::externalTable);
        String token =
                ok(tables(Map.of("max_results", 2))).get("next_page_token").asText();

        schema.table("a").delete();
        schema.table("b").delete();

        assertThat(names(ok(tables(Map.of("max_results", 2, "page_token", token)))
                        .get("tables")))
                .containsExactly("c", "d");
    }

    @Test
    void theLargestPageSizeAndAnEmptyTokenAreFine() {
        schema.externalTable("a");

        assertThat(ok(tables(Map.of("max_results", Integer.MAX_VALUE, "page_token", "")))
                        .get("tables"))
                .hasSize(1);
    }

    @Test
    void badParametersAreRefusedByName() {
        for (String size : List.of("-1", "many", "99999999999")) {
            assertInvalid(tables(Map.of("max_results", size)), "max_results");
        }
        assertInvalid(tables(Map.of("page_token", "not a\0token")), "page_token");
        assertInvalid(api.classic().get("/schemas"), "catalog_name");
        assertInvalid(api.classic().get("/tables?catalog_name=" + schema.catalog()), "schema_name");
    }

    private static List<String> walk(String kind, int size, Function<Map<String, Object>, Response> list) {
        List<String> seen = new ArrayList<>();
        Map<String, Object> paging = new HashMap<>(Map.of("max_results", size));
        while (true) {
            JsonNode page = ok(list.apply(paging));
            assertThat(page.get(kind)).hasSizeLessThanOrEqualTo(size);
            seen.addAll(names(page.get(kind)));
            assertThat(seen).doesNotHaveDuplicates();
            if (!page.has("next_page_token")) {
                return seen;
            }
            paging.put("page_token", page.get("next_page_token").asText());
        }
    }

    private Response catalogs(Map<String, Object> paging) {
        return api.classic().queryParams(paging).get("/catalogs");
    }

    private Response schemas(Map<String, Object> paging) {
        return api.classic()
                .queryParams(paging)
                .queryParam("catalog_name", schema.catalog())
                .get("/schemas");
    }

    private Response tables(Map<String, Object> paging) {
        return api.classic()
                .queryParams(paging)
                .queryParams("catalog_name", schema.catalog(), "schema_name", schema.name())
                .get("/tables");
    }

    private static List<String> names(JsonNode entries) {
        return entries.valueStream().map(entry -> entry.get("name").asText()).toList();
    }
}
