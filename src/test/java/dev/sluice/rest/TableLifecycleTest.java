package dev.sluice.rest;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.TestSchema.externalRequest;
import static dev.sluice.testing.Updates.assertUuid;
import static dev.sluice.testing.Updates.setComment;
import static dev.sluice.testing.Updates.setProtocol;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuarkusTest
class TableLifecycleTest extends InNewSchema {
    @Test
    void anExternalTableHasNoCommitLog() {
        ObjectNode request = externalRequest("orders");

        JsonNode created = ok(schema.create(request));

        assertThat(created).isEqualTo(ok(schema.table("orders").load()));
        assertThat(created.has("commits") || created.has("latest-table-version"))
                .isFalse();
        assertThat(created.at("/metadata/table-type").asText()).isEqualTo("EXTERNAL");
        assertThat(created.at("/metadata/location")).isEqualTo(request.get("location"));
        assertThat(created.at("/metadata/partition-columns")).isEqualTo(array());
        assertThat(created.at("/metadata/properties/delta.minWriterVersion").asText())
                .isEqualTo("2");
    }

    @Test
    void anExternalTableCannotClaimToBeCatalogManaged() {
        JsonNode managed = schema.stage("other").reply().get("required-protocol");

        assertBreaksRule(schema.create(externalRequest("orders").set("protocol", managed)), "catalogManaged");
        assertBreaksRule(schema.externalTable("orders").update(setProtocol(managed)), "catalogManaged");
    }

    @Test
    void deletingFreesTheNameAndKeepsExternalFiles(@TempDir Path folder) throws IOException {
        Path data = Files.writeString(folder.resolve("part-0.parquet"), "rows");
        ObjectNode request = externalRequest("orders").put("location", folder.toString());
        ok(schema.create(request));
        TestTable table = schema.table("orders");
        String id = table.id();
        table.exists().then().statusCode(204);

        table.delete().then().statusCode(204);

        table.exists().then().statusCode(404);
        assertRefused(table.load(), 404, "NoSuchTableException", "orders");
        assertRefused(table.delete(), 404, "NoSuchTableException");
        assertThat(data).hasContent("rows");
        ok(schema.create(request));
        assertThat(table.id()).isNotEqualTo(id);
    }

    @Test
    void aRenamedTableKeepsItsIdLocationAndHistory() {
        ManagedTable table = schema.managedTable("orders");
        table.commit();

        table.rename("sold").then().statusCode(204);

        TestTable renamed = schema.table("sold");
        assertThat(renamed.id()).isEqualTo(table.id());
        assertThat(renamed.location()).isEqualTo(table.location());
        assertThat(table.named("sold").commit().version()).isEqualTo(2);
        assertRefused(table.load(), 404, "NoSuchTableException");
        assertRefused(table.rename("again"), 404, "NoSuchTableException");
    }

    @Test
    void aRenameNeedsAFreeName() {
        TestTable table = schema.externalTable("orders");
        String taken = schema.externalTable("taken").id();

        assertRefused(table.rename("TAKEN"), 409, "AlreadyExistsException", "taken");

        table.exists().then().statusCode(204);
        assertThat(schema.table("taken").id()).isEqualTo(taken);
    }

    @Test
    void aTableInAnotherFormatExistsButDoesNotLoad() {
        String id = ok(schema.createClassic(schema.classicRequest("clicks", "CSV")))
                .get("table_id")
                .asText();
        TestTable table = schema.table("clicks");
        JsonNode update = object("requirements", array(assertUuid(id)), "updates", array(setComment("New")));

        table.exists().then().statusCode(204);
        assertRefused(table.load(), 400, "UnsupportedTableFormatException");
        assertRefused(table.send(update), 400, "UnsupportedTableFormatException");
        assertRefused(schema.create(externalRequest("clicks")), 409, "AlreadyExistsException");
    }
}
