package dev.sluice.log.check;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.StagedTable;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DuckDbAppendsTest {
    @Test
    void filesUnderLogicalNamesAreRefusedWhereThePhysicalOnesDiffer() {
        ManagedTable table = mappedTable("col-1");

        assertInvalid(append(table, "DuckDB", "id"), "column mapping", "delta.columnMapping.mode=none");
        assertThat(table.latestVersion()).isZero();

        ok(append(table, "DuckDB", "col-1"));
        ok(append(table, "Apache-Spark/4.1.1", "a column since dropped"));
    }

    @Test
    void aMappingThatChangesNoNameIsHarmless() {
        ok(append(mappedTable("id"), "DuckDB", "id"));
    }

    private static ManagedTable mappedTable(String physicalName) {
        StagedTable staged = Api.local()
                .newSchema()
                .stage("orders")
                .withColumns(Columns.mappedId(physicalName))
                .withProperty("delta.columnMapping.mode", "name")
                .withWriterFeatures("columnMapping");
        staged.request().withArray("/protocol/reader-features").add("columnMapping");
        return staged.create();
    }

    private static Response append(ManagedTable table, String engine, String column) {
        ObjectNode add = LogActions.add(UUID.randomUUID() + ".parquet", 1);
        add.withObjectProperty("add")
                .put(
                        "stats",
                        object("numRecords", 1, "nullCount", object(column, 0)).toString());
        return table.propose(object("engineInfo", engine), List.of(add)).send();
    }
}
