package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.spark.support.Api;
import dev.sluice.spark.support.Server;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CreateTableTest {
    private final Api api = Server.shared().api();

    @BeforeAll
    static void createSchema() {
        sql("CREATE SCHEMA unity.created");
    }

    @Test
    void aFirstTableNeedsNoSetUp() {
        sql("CREATE TABLE unity.default.first (id INT, name STRING) USING delta");
        assertThat(rows("SELECT * FROM unity.default.first")).isEmpty();

        sql("INSERT INTO unity.default.first VALUES (1, 'one'), (2, 'two')");
        assertThat(rows("SELECT * FROM unity.default.first")).containsExactlyInAnyOrder("1|one", "2|two");

        assertThat(api.latestVersion("unity.default.first")).isEqualTo(1);
        JsonNode table = api.metadata("unity.default.first");
        assertThat(table.path("table-type").asText()).isEqualTo("MANAGED");
        assertThat(table.path("location").asText())
                .startsWith(Server.shared().dataDir().toUri().toString())
                .endsWith("/tables/" + table.path("table-uuid").asText() + "/_table");
    }

    @Test
    void nestedDecimalAndVariantTypes() {
        sql("""
                CREATE TABLE unity.created.typed (
                  id BIGINT NOT NULL COMMENT 'the key', price DECIMAL(38, 18), code VARCHAR(4), seen TIMESTAMP_NTZ,
                  address STRUCT<city: STRING, floors: ARRAY<INT>>, lines MAP<STRING, STRUCT<total: DECIMAL(10, 3)>>,
                  payload VARIANT
                ) USING delta COMMENT 'Größe 表'""");
        assertThat(rows("SELECT * FROM unity.created.typed")).isEmpty();

        sql("""
                INSERT INTO unity.created.typed VALUES
                  (1, 12345678901234567890.123456789012345678, 'ab', TIMESTAMP_NTZ '2024-02-29 12:00:00',
                   named_struct('city', 'Zürich', 'floors', array(1, 2)), map('a', named_struct('total', 1.5)),
                   parse_json('{"k":[1,"x"]}')),
                  (2, NULL, NULL, NULL, NULL, NULL, NULL)""");
        assertThat(rows("""
                SELECT id, price, code, seen, to_json(address), to_json(lines), to_json(payload)
                FROM unity.created.typed ORDER BY id"""))
                .containsExactly(
                        "1|12345678901234567890.123456789012345678|ab|2024-02-29T12:00"
                                + "|{\"city\":\"Zürich\",\"floors\":[1,2]}|{\"a\":{\"total\":1.500}}|{\"k\":[1,\"x\"]}",
                        "2|null|null|null|null|null|null");

        JsonNode table = api.metadata("unity.created.typed");
        assertThat(table.at("/columns/fields/0/nullable").asBoolean(true)).isFalse();
        assertThat(table.at("/columns/fields/0/metadata/comment").asText()).isEqualTo("the key");
        assertThat(table.at("/columns/fields/1/type").asText()).isEqualTo("decimal(38,18)");
        assertThat(table.at("/columns/fields/4/type/fields/0/name").asText()).isEqualTo("city");
        assertThat(table.at("/columns/fields/6/type").asText()).isEqualTo("variant");
        assertThat(api.get(Api.CLASSIC + "/tables/unity.created.typed")
                        .path("comment")
                        .asText())
                .isEqualTo("Größe 表");
    }

    @Test
    void partitionedBy() {
        sql("CREATE TABLE unity.created.parts (id INT, region STRING) USING delta PARTITIONED BY (region)");
        sql("INSERT INTO unity.created.parts VALUES (1, 'north'), (2, 'south'), (3, 'north')");
        assertThat(rows("SELECT id FROM unity.created.parts WHERE region = 'north'"))
                .containsExactlyInAnyOrder("1", "3");

        sql("INSERT OVERWRITE unity.created.parts PARTITION (region = 'north') VALUES (4)");
        assertThat(rows("SELECT * FROM unity.created.parts")).containsExactlyInAnyOrder("2|south", "4|north");
        assertThat(api.metadata("unity.created.parts").path("partition-columns"))
                .map(JsonNode::asText)
                .containsExactly("region");
    }

    @Test
    void clusterBy() {
        sql("CREATE TABLE unity.created.clustered (id INT, name STRING) USING delta CLUSTER BY (id)");
        sql("INSERT INTO unity.created.clustered VALUES (1, 'one'), (2, 'two')");
        assertThat(rows("SELECT * FROM unity.created.clustered")).containsExactlyInAnyOrder("1|one", "2|two");
        assertClusteredByColumn("unity.created.clustered", 0);

        sql("ALTER TABLE unity.created.clustered CLUSTER BY (name)");
        assertThat(rows("SELECT * FROM unity.created.clustered")).containsExactlyInAnyOrder("1|one", "2|two");
        assertClusteredByColumn("unity.created.clustered", 1);
    }

    @Test
    void createTableAsSelect() {
        sql("CREATE TABLE unity.created.squares USING delta AS SELECT id, id * id AS square FROM range(1, 4)");
        assertThat(rows("SELECT * FROM unity.created.squares")).containsExactlyInAnyOrder("1|1", "2|4", "3|9");
        assertThat(api.latestVersion("unity.created.squares")).isZero();

        assertThatThrownBy(() -> sql("CREATE TABLE unity.created.squares USING delta AS SELECT 0 AS id"))
                .hasMessageContaining("already exists");
        assertThat(rows("SELECT * FROM unity.created.squares")).containsExactlyInAnyOrder("1|1", "2|4", "3|9");
    }

    @Test
    void createOrReplaceKeepsTheTableAndItsHistory() {
        sql("CREATE OR REPLACE TABLE unity.created.replaced USING delta COMMENT 'old' AS SELECT 1 AS id");
        assertThat(rows("SELECT * FROM unity.created.replaced")).containsExactly("1");
        JsonNode before = api.metadata("unity.created.replaced");

        sql("CREATE OR REPLACE TABLE unity.created.replaced USING delta AS SELECT 'new' AS word, 2 AS size");
        assertThat(rows("SELECT * FROM unity.created.replaced")).containsExactly("new|2");
        assertThat(rows("SELECT * FROM unity.created.replaced VERSION AS OF 0")).containsExactly("1");

        JsonNode after = api.metadata("unity.created.replaced");
        assertThat(after.required("table-uuid")).isEqualTo(before.required("table-uuid"));
        assertThat(after.path("columns").findValuesAsText("name")).containsExactly("word", "size");
        assertThat(api.get(Api.CLASSIC + "/tables/unity.created.replaced").has("comment"))
                .isFalse();
    }

    private void assertClusteredByColumn(String fullName, int position) {
        JsonNode table = api.metadata(fullName);
        JsonNode column = table.at("/columns/fields/" + position);
        String physicalName = column.at("/metadata/delta.columnMapping.physicalName")
                .asText(column.path("name").asText());
        assertThat(table.at("/properties/delta.clusteringColumns").asText()).isEqualTo("[[\"" + physicalName + "\"]]");
    }
}
