package dev.sluice.rest;

import static dev.sluice.testing.Api.uniqueName;
import static dev.sluice.testing.Columns.arrayOf;
import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.mapOf;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.TestSchema.externalRequest;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ColumnTypesTest extends InNewSchema {
    @Test
    void everyTypeComesBackAsSent() {
        JsonNode[] fields = Stream.<Object>of(
                        "boolean",
                        "byte",
                        "short",
                        "integer",
                        "long",
                        "float",
                        "double",
                        "string",
                        "binary",
                        "date",
                        "timestamp",
                        "timestamp_ntz",
                        "variant",
                        "void",
                        "decimal(38,18)",
                        "char(3)",
                        "varchar(40)",
                        arrayOf(mapOf("string", struct(field("a", arrayOf("long"))))),
                        struct())
                .map(type -> field(uniqueName("c"), type))
                .toArray(JsonNode[]::new);

        ok(create(struct(fields)));

        assertThat(schema.table("t").metadata().get("columns")).isEqualTo(struct(fields));
    }

    @Test
    void namesAndFieldMetadataComeBackAsSent() {
        String metadata = """
                {"z":1,"big":9007199254740993,"exact":0.1000000000000000000001,"whole":1.0,\
                "element-type":[true,null,{"k":"✓"}],"a":""}""";
        String request = externalRequest("t")
                .set("columns", struct(field("Total (€), a.b", "long").put("metadata", "HERE")))
                .toString()
                .replace("\"HERE\"", metadata);

        ok(schema.create(request));

        assertThat(schema.table("t").load().asString()).contains("\"Total (€), a.b\"", metadata);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bigint", "array", "decimal(39,0)", "decimal(5,6)", "decimal(99999999999,0)", "varchar(x)"})
    void anUnknownTypeIsRefusedByName(String type) {
        assertInvalid(create(struct(field("amount", type))), type);
    }

    @Test
    void namesMustDifferByMoreThanCase() {
        ObjectNode twins = struct(field("twin", "long"), field("TWIN", "long"));

        assertInvalid(create(twins), "twin");
        assertInvalid(create(struct(field("nested", arrayOf(twins)))), "twin");
        ok(create(struct(field("twin", struct(field("twin", "long"))))));
    }

    @Test
    void anIncompleteTypeIsRefused() {
        assertInvalid(create(arrayOf("long")), "struct");
        assertInvalid(create(struct(field("c", "long").without("nullable"))), "nullable");
        assertInvalid(create(struct(field("c", "long").without("name"))), "name");
        assertInvalid(create(struct(field("c", arrayOf("long").without("element-type")))), "element-type");
        assertInvalid(create(struct(field("c", mapOf("long", "long").without("value-type")))), "value-type");
    }

    private Response create(JsonNode columns) {
        return schema.create(externalRequest("t").set("columns", columns));
    }
}
