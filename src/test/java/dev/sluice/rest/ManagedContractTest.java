package dev.sluice.rest;

import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Updates.removeProperties;
import static dev.sluice.testing.Updates.setProperties;
import static dev.sluice.testing.Updates.setProtocol;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What staging advertises holds at the create and after every update. */
@QuarkusTest
class ManagedContractTest extends InNewSchema {
    private static final String TABLE_ID = "io.unitycatalog.tableId";
    private static final List<String> NOT_ENFORCED =
            List.of("delta.checkpoint.writeStatsAsJson", "delta.checkpoint.writeStatsAsStruct");

    @Test
    void eachRequiredFeatureIsRequired() {
        StagedTable staged = schema.stage("orders");
        staged.writeVersionZero();
        ManagedTable existing = schema.managedTable("existing");
        JsonNode required = staged.reply().get("required-protocol");

        for (String list : List.of("reader-features", "writer-features")) {
            for (JsonNode feature : required.get(list)) {
                ObjectNode lacking = required.deepCopy();
                lacking.withArrayProperty(list).removeIf(feature::equals);

                assertBreaksRule(schema.create(staged.request().deepCopy().set("protocol", lacking)), feature.asText());
                assertBreaksRule(existing.propose(setProtocol(lacking)).send(), feature.asText());
            }
        }
        assertThat(existing.latestVersion()).isZero();
        ok(schema.create(staged.request()));
    }

    @Test
    void eachRequiredPropertyIsRequired() {
        StagedTable staged = schema.stage("orders");
        staged.writeVersionZero();
        ManagedTable existing = schema.managedTable("existing");
        JsonNode before = existing.metadata();
        ObjectNode enforced = staged.reply().get("required-properties").deepCopy();
        assertThat(enforced.remove(NOT_ENFORCED).has(TABLE_ID)).isTrue();

        enforced.fieldNames().forEachRemaining(key -> {
            ObjectNode request = staged.request().deepCopy();
            request.withObjectProperty("properties").put(key, "false");
            assertBreaksRule(schema.create(request), key);
            request.withObjectProperty("properties").remove(key);
            assertBreaksRule(schema.create(request), key);

            assertBreaksRule(existing.update(removeProperties(key)), key);
            assertBreaksRule(existing.update(setProperties(key, "false")), key);
            assertBreaksRule(existing.propose(removeProperties(key)).send(), key);
        });
        assertThat(existing.metadata()).isEqualTo(before);
    }

    @Test
    void theStatisticsPropertiesAreAdvertisedButNotEnforced() {
        StagedTable staged = schema.stage("orders");
        assertThat(staged.reply().get("required-properties").fieldNames())
                .toIterable()
                .containsAll(NOT_ENFORCED);
        staged.request().withObjectProperty("properties").remove(NOT_ENFORCED);

        assertThat(staged.create().commit().version()).isOne();
    }

    @Test
    void anotherTablesIdIsRefused() {
        String other = schema.stage("other").id();

        assertBreaksRule(schema.stage("orders").withProperty(TABLE_ID, other).tryCreate(), TABLE_ID);
    }

    @Test
    void theProtocolCannotFallBelowTableFeatures() {
        ManagedTable table = schema.managedTable("orders");

        assertBreaksRule(table.propose(setProtocol(table.protocolWith().put("min-reader-version", 2)))
                .send());
        assertBreaksRule(table.propose(setProtocol(table.protocolWith().put("min-writer-version", 6)))
                .send());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delta.feature.catalogManaged",
                "delta.feature.appendOnly",
                "delta.minReaderVersion",
                "delta.minWriterVersion",
                "delta.lastUpdateVersion",
                "delta.lastCommitTimestamp",
                "delta.clusteringColumns",
                "delta.rowTracking.rowIdHighWaterMark"
            })
    void derivedPropertiesAreReadOnly(String key) {
        for (TestTable table : List.of(schema.managedTable("managed"), schema.externalTable("external"))) {
            assertBreaksRule(table.update(setProperties(key, "7")), key);
            assertBreaksRule(table.update(removeProperties(key)), key);
        }
    }
}
