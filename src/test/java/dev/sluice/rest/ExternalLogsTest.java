package dev.sluice.rest;

import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.LogActions.legacyProtocol;
import static dev.sluice.testing.LogActions.protocol;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.LocalLog;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ExternalLogsTest extends InNewSchema {
    private static final ObjectNode NARROW = struct(field("id", "long"), field("day", "date"));
    private static final ObjectNode WIDE =
            struct(field("id", "long"), field("day", "date"), field("total", "decimal(10,2)"));

    private final String location = TestSchema.unusedLocation();
    private final LocalLog log = new LocalLog(location);

    @Inject
    DataSource database;

    @Test
    void registeringReadsTheLog() throws IOException {
        log.write(0, legacyProtocol(), metaData(NARROW, object("delta.appendOnly", "true")));

        JsonNode created = register();

        assertThat(created.get("columns").findValuesAsText("type_text")).containsExactly("bigint", "date");
        assertThat(created.at("/columns/1/partition_index").asInt(-1)).isZero();
        assertThat(table().metadata().get("columns")).isEqualTo(NARROW);
        assertThat(table().property("delta.minWriterVersion")).isEqualTo("2");
        assertThat(table().property("delta.appendOnly")).isEqualTo("true");
        assertThat(status().get("state").asText()).isEqualTo("READ");
    }

    @Test
    void aUserDefinedTypeShowsAsTheTypeThatItIsStoredAs() throws IOException {
        JsonNode stored = object("type", "array", "elementType", "double", "containsNull", false);
        JsonNode vector = object("type", "udt", "class", "com.example.VectorUDT", "sqlType", stored);
        log.write(0, legacyProtocol(), metaData(struct(field("day", "date"), field("features", vector)), object()));

        assertThat(register().get("columns").findValuesAsText("type_text")).containsExactly("date", "array<double>");
    }

    @Test
    void aLogThatAppearsLaterIsFound() throws IOException {
        assertThat(register().get("columns")).isEmpty();
        assertThat(status().get("problem").asText()).contains("no Delta log");

        log.write(0, legacyProtocol(), metaData(NARROW, object()));

        awaitColumns(NARROW);
    }

    @Test
    void aLoadLeavesTheLogAloneAndARefreshFollowsIt() throws IOException {
        log.write(0, legacyProtocol(), metaData(NARROW, object("delta.appendOnly", "true")));
        register();
        awaitNoTask();
        log.write(
                1, metaData(WIDE, object("tier", "gold")), protocol(List.of("timestampNtz"), List.of("timestampNtz")));
        assertThat(table().metadata().get("columns")).isEqualTo(NARROW);

        assertThat(refresh().get("version").asLong()).isEqualTo(1);

        assertThat(table().metadata().get("columns")).isEqualTo(WIDE);
        assertThat(table().property("delta.feature.timestampNtz")).isEqualTo("supported");
        assertThat(table().property("delta.appendOnly")).isNull();
        assertThat(table().property("tier")).isEqualTo("gold");
        assertThat(table().property("team")).as("given to the catalog alone").isEqualTo("web");
        assertThat(table().metadata().get("comment").asText()).isEqualTo("From the site");

        String etag = table().etag();
        log.write(2, object("commitInfo", object("operation", "WRITE")));
        assertThat(refresh().get("version").asLong()).isEqualTo(2);
        assertThat(table().etag()).isEqualTo(etag);
    }

    @Test
    void theBackgroundNoticesANewVersionAndATableWrittenAfresh() throws Exception {
        log.write(0, legacyProtocol(), metaData(NARROW, object()));
        register();

        log.write(0, legacyProtocol(), metaData(WIDE, object()));
        skipTheInterval();
        awaitColumns(WIDE);

        log.write(1, metaData(NARROW, object()));
        skipTheInterval();
        awaitColumns(NARROW);
    }

    @Test
    void anUnreadableLogIsReportedAndTheColumnsStay() throws IOException {
        log.write(0, legacyProtocol(), metaData(NARROW, object()));
        register();
        Files.writeString(log.published(1), "{\"metaData\": {\"id\": cut sh");

        JsonNode outcome = refresh();

        assertThat(outcome.get("state").asText()).isEqualTo("UNREADABLE");
        assertThat(outcome.get("problem").asText())
                .contains("cannot be read")
                .doesNotContain("com.fasterxml", "io.delta");
        assertThat(table().metadata().get("columns")).isEqualTo(NARROW);

        log.write(1, metaData(WIDE, object()));
        assertThat(refresh().has("problem")).isFalse();
        assertThat(table().metadata().get("columns")).isEqualTo(WIDE);
    }

    @Test
    void aStoreThatTheServerCannotReachStillTakesTables() {
        ok(schema.createClassic(
                schema.classicRequest("clicks", "DELTA").put("storage_location", "gs://bucket/" + UUID.randomUUID())));

        assertThat(status().get("problem").asText()).contains("gs://");
        assertThat(table().metadata().get("columns")).isEqualTo(struct(field("id", "long")));
    }

    @Test
    void aVersionZeroWithoutASchemaGivesWayToVersionOne() throws IOException {
        ObjectNode incomplete = metaData(NARROW, object());
        incomplete.withObjectProperty("metaData").remove("schemaString");
        log.write(0, legacyProtocol(), incomplete);
        assertThat(register().get("columns")).isEmpty();
        assertThat(status().get("problem").asText()).contains("schemaString");

        log.write(1, metaData(WIDE, object()));

        assertThat(refresh().get("version").asLong()).isEqualTo(1);
        assertThat(table().metadata().get("columns")).isEqualTo(WIDE);
    }

    @Test
    void columnsWithOnlyANameAndATypeTextGiveWayToTheLog() throws IOException {
        log.write(0, legacyProtocol(), metaData(NARROW, object()));
        ObjectNode request = schema.classicRequest("clicks", "DELTA").put("storage_location", location);
        request.set("columns", array(object("name", "id", "type_text", "int")));

        assertThat(ok(schema.createClassic(request)).get("columns").findValuesAsText("type_text"))
                .containsExactly("bigint", "date");
    }

    @ParameterizedTest
    @ValueSource(strings = {"catalogManaged", "catalogOwned-preview"})
    void aCatalogManagedLogIsRefusedInBothDialects(String feature) throws IOException {
        log.write(0, protocol(List.of(feature), List.of(feature, "inCommitTimestamp")), metaData(NARROW, object()));

        assertBreaksRule(schema.register(location), "is catalog-managed");
        assertInvalid(
                schema.createClassic(schema.classicRequest("clicks", "DELTA").put("storage_location", location)),
                "is catalog-managed");
        assertThat(ok(schema.listTables()).get("tables")).isEmpty();
    }

    @Test
    void aLogThatBecomesCatalogManagedSaysSo() throws IOException {
        log.write(0, legacyProtocol(), metaData(NARROW, object()));
        register();
        log.write(1, protocol(List.of("catalogManaged"), List.of("catalogManaged", "inCommitTimestamp")));

        assertThat(refresh().get("state").asText()).isEqualTo("UNREADABLE");
        assertThat(status().get("problem").asText()).contains("is catalog-managed");
        assertThat(table().metadata().get("columns")).isEqualTo(NARROW);
    }

    @Test
    void aDamagedLogStillRegisters() throws IOException {
        log.write(0, legacyProtocol());

        assertThat(register().get("columns")).isEmpty();
        assertThat(status().get("state").asText()).isEqualTo("UNREADABLE");
    }

    @Test
    void otherTablesHaveNoLogToFollow() {
        schema.managedTable("clicks");

        assertInvalid(api.sluice().post(table().path() + "/refresh"), "not an external Delta table");
        assertInvalid(api.sluice().get(table().path() + "/refresh"), "not an external Delta table");
    }

    /** As Spark does it: without columns. */
    private JsonNode register() {
        ObjectNode request = schema.classicRequest("clicks", "DELTA")
                .put("storage_location", location)
                .put("comment", "From the site");
        request.set("columns", array());
        request.set("properties", object("team", "web"));
        return ok(schema.createClassic(request));
    }

    private TestTable table() {
        return schema.table("clicks");
    }

    private JsonNode status() {
        return ok(api.sluice().get(table().path() + "/refresh"));
    }

    private JsonNode refresh() {
        return ok(api.sluice().post(table().path() + "/refresh"));
    }

    private void skipTheInterval() throws SQLException {
        awaitNoTask();
        assertThat(touchesRow("update log_readings set due_at = now() where table_id = ?::uuid returning 1"))
                .isTrue();
    }

    private void awaitColumns(JsonNode columns) {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> table().metadata().get("columns").equals(columns));
    }

    private void awaitNoTask() {
        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .until(() -> !touchesRow("select from tasks where table_id = ?::uuid"));
    }

    private boolean touchesRow(String sql) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, table().id());
            return statement.executeQuery().next();
        }
    }

    private static ObjectNode metaData(JsonNode columns, JsonNode configuration) {
        return LogActions.metaData(columns, configuration, "day");
    }
}
