package dev.sluice.rest;

import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.nestedStructs;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.TestSchema.externalRequest;
import static dev.sluice.testing.TestSchema.unusedLocation;
import static dev.sluice.testing.Updates.setComment;
import static dev.sluice.testing.Updates.setDomain;
import static dev.sluice.testing.Updates.setProperties;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each default limit admits its own figure, and names that figure when it refuses one more. */
@QuarkusTest
class LimitsTest extends InNewSchema {
    private static final int MIB = 1 << 20;

    @Test
    void fieldsInASchema() {
        ok(create("columns", nestedFields(50_000)));
        assertInvalid(create("columns", nestedFields(50_001)), "50000");
    }

    @Test
    void typeNesting() {
        ok(create("columns", nestedStructs(100)));
        assertInvalid(create("columns", nestedStructs(101)), "100");
    }

    @Test
    void jsonNestedBeyondAnyStack() {
        assertInvalid(schema.create("{\"columns\":" + "[".repeat(100_000)), "nest");
    }

    @Test
    void propertiesPerTable() {
        ObjectNode properties = object();
        IntStream.range(0, 10_000).forEach(n -> properties.put("key" + n, "value"));
        ok(schema.create(externalRequest("full").set("properties", properties)));

        assertInvalid(schema.table("full").update(setProperties("one", "more")), "10000");
        assertInvalid(create("properties", properties.put("one", "more")), "10000");
        assertInvalid(
                api.classic()
                        .body(object("name", "c", "properties", properties))
                        .post("/catalogs"),
                "10000");
    }

    @Test
    void oneValueOrComment() {
        TestTable table = schema.externalTable("orders");
        String largest = "x".repeat(MIB);
        ok(table.update(setProperties("team", largest), setComment(largest)));

        assertInvalid(table.update(setProperties("team", largest + "x")), "team", "1048576");
        assertInvalid(table.update(setComment(largest + "x")), "comment", "1048576");
        assertInvalid(
                api.classic()
                        .body(object("name", "c", "comment", largest + "x"))
                        .post("/catalogs"),
                "1048576");
    }

    @Test
    void aTablesWholeMetadata() {
        TestTable table = schema.externalTable("orders");
        ObjectNode first = table.updateRequest(mebibytes("a", 9));
        ObjectNode second = table.updateRequest(mebibytes("b", 8));
        table.send(first).then().statusCode(200);

        assertInvalid(table.send(second), "16777216");

        assertThat(table.property("b0")).isNull();
        table.delete();
    }

    /** Each of these requests is within the parser's bounds, and the two together are not. */
    @Test
    void manySmallValuesCannotMakeATableUnreadable() {
        TestTable table = schema.externalTable("orders");
        JsonNode zeros = object("zeros", new int[800_000]);
        ok(table.update(setDomain("first", zeros)));

        assertInvalid(table.update(setDomain("second", zeros)), "metadata", "1500000");
        ok(table.load());
        table.delete();
    }

    @Test
    void aNumberThatGrowsWhenItIsWrittenCannotMakeATableUnreadable() {
        TestTable table = schema.externalTable("orders");
        String request = table.updateRequest(setDomain("example", object("n", "HERE")))
                .toString()
                .replace("\"HERE\"", "7".repeat(998) + "e9");

        assertInvalid(table.send(request), "metadata", "1000");
        ok(table.load());
    }

    @Test
    void locationLength() {
        String longest = (unusedLocation() + "/folder".repeat(200)).substring(0, 1023) + "x";

        assertInvalid(schema.create(externalRequest("a").put("location", longest + "x")), "location", "1024");
        ok(schema.create(externalRequest("a").put("location", longest)));
    }

    private Response create(String field, JsonNode value) {
        return api.newSchema().create(externalRequest("orders").set(field, value));
    }

    private static JsonNode nestedFields(int total) {
        return struct(field(
                "outer",
                struct(IntStream.range(1, total)
                        .mapToObj(n -> field("c" + n, "long"))
                        .toArray(JsonNode[]::new))));
    }

    private static JsonNode mebibytes(String prefix, int count) {
        ObjectNode update = setProperties();
        IntStream.range(0, count)
                .forEach(n -> update.withObjectProperty("updates").put(prefix + n, "x".repeat(MIB)));
        return update;
    }
}
