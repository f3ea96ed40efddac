package dev.sluice.log.check;

import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Updates.setColumns;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.Updates;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commits that must fit the columns and the data files that a table has. */
@QuarkusTest
class SchemaChangesTest {
    private static final ObjectNode ID = field("id", "long");
    private static final ObjectNode REGION = field("region", "string");

    @Test
    void withoutColumnMappingAColumnIsNeitherDroppedNorRenamed() {
        ManagedTable table = withOneFile(stage());

        assertInvalid(change(table, "WRITE", ID), "drops or renames the column 'region'");
        assertInvalid(change(table, "WRITE", ID, field("area", "string")), "drops or renames the column 'region'");
    }

    @Test
    void aNewColumnMustAllowTheNullsOfOldFiles() {
        ManagedTable table = withOneFile(stage());

        assertInvalid(change(table, "WRITE", ID, REGION, field("n", "long").put("nullable", false)), "NOT NULL");
        ok(change(table, "WRITE", ID, REGION, field("n", "long")));
    }

    @Test
    void onlyARestoreNarrowsATypeOrTakesAColumnBack() {
        StagedTable staged = stage().withWriterFeatures("typeWidening");
        staged.request().withArray("/protocol/reader-features").add("typeWidening");
        ManagedTable table = withOneFile(staged);

        assertInvalid(change(table, "WRITE", field("id", "byte"), REGION), "from long to byte");
        assertInvalid(change(table, "WRITE", field("id", "void"), REGION), "from long to void");
        assertInvalid(change(table, "RESTORE", field("id", "string"), REGION), "from long to string");
        ok(change(table, "RESTORE", field("id", "integer")));
    }

    @Test
    void aChangeOfTheCatalogAloneSwitchesNoCheckOff() {
        ManagedTable retyped = withOneFile(stage());
        ok(retyped.update(setColumns(struct(field("id", "string"), REGION))));
        assertInvalid(change(retyped, "WRITE", field("id", "string"), REGION), "from long to string");

        StagedTable staged = stage();
        staged.request().putArray("partition-columns").add("region");
        ManagedTable partitioned = staged.create();
        ok(partitioned.update(Updates.setPartitionColumns()));
        assertInvalid(commit(partitioned, LogActions.add("f", 1)), "partition column 'region'");
        assertInvalid(commit(partitioned, LogActions.add("f", 1)), "partition column 'region'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            integer      | 2147483647                 | 2147483648
            byte         | -128                       | 128
            date         | "2026-01-31"               | "yesterday"
            date         | "+10000-01-01"             | 5
            timestamp    | "2026-01-31T10:00:00.000Z" | "2026-13-45"
            double       | "-Infinity"                | "low"
            decimal(5,2) | 1.25                       | true
            """)
    void aBoundMustBeOfItsColumnsType(String type, String sound, String unsound) {
        ManagedTable table = stage().withColumns(struct(field("c", type))).create();

        assertInvalid(commit(table, withStatistics("{\"minValues\":{\"c\":" + unsound + "}}")), "minValues.c", type);
        ok(commit(table, withStatistics("{\"minValues\":{\"c\":" + sound + "}}")));
    }

    @Test
    void aUserDefinedTypeHasNoColumnMappingInsideAndOneCountOfNulls() {
        SoundTable sound = new SoundTable(Api.local().newSchema()).create();
        ObjectNode ofStruct = SoundTable.add("second.parquet", 0, 0);
        ofStruct.withObjectProperty("add").put("stats", "{\"nullCount\":{\"col-3\":0}}");
        assertInvalid(sound.commit(ofStruct), "nullCount.col-3");

        JsonNode vector = object("type", "udt", "class", "Vector", "sqlType", struct(field("size", "integer")));
        ObjectNode withVector = sound.metaDataWithSchema(
                columns -> columns.withArray("/fields").add(SoundTable.mapped(5, "features", vector)));
        withVector.withObject("/metaData/configuration").put("delta.columnMapping.maxColumnId", "5");
        ok(sound.commit(withVector));

        ObjectNode ofVector = SoundTable.add("second.parquet", 0, 0);
        ofVector.withObjectProperty("add").put("stats", "{\"nullCount\":{\"col-5\":0}}");
        ok(sound.send(LogActions.lines(LogActions.commitInfo(SoundTable.CREATED + 2, object()), List.of(ofVector)), 2));
    }

    private static StagedTable stage() {
        return Api.local().newSchema().stage("t");
    }

    private static ManagedTable withOneFile(StagedTable staged) {
        ManagedTable table = staged.create();
        ok(commit(table, LogActions.add("old.parquet", 1)));
        return table;
    }

    private static ObjectNode withStatistics(String json) {
        ObjectNode add = LogActions.add("f", 1);
        add.withObjectProperty("add").put("stats", json);
        return add;
    }

    private static Response commit(ManagedTable table, JsonNode action) {
        return table.propose(object(), List.of(action)).send();
    }

    private static Response change(ManagedTable table, String operation, JsonNode... fields) {
        return table.propose(object("operation", operation), List.of(), setColumns(struct(fields)))
                .send();
    }
}
