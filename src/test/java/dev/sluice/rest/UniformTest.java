package dev.sluice.rest;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.TestSchema.unusedLocation;
import static dev.sluice.testing.Updates.removeProperties;
import static dev.sluice.testing.Updates.setComment;
import static dev.sluice.testing.Updates.setProperties;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.StagedTable;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class UniformTest extends InNewSchema {
    private static final String FORMATS = "delta.universalFormat.enabledFormats";

    @Test
    void aCreateCarriesItExactlyWhenIcebergIsEnabled() {
        StagedTable plain = schema.stage("plain");
        plain.request().set("uniform", uniform(plain.location(), 0));
        assertBreaksRule(plain.tryCreate(), "uniform");

        StagedTable staged = schema.stage("orders").withProperty(FORMATS, "hudi, iceberg");
        assertBreaksRule(staged.tryCreate(), "uniform");

        staged.request().set("uniform", uniform(staged.location(), 1));
        assertBreaksRule(staged.tryCreate(), "converted-delta-version");

        staged.request().set("uniform", uniform(staged.location(), 0));
        assertThat(ok(staged.tryCreate()).get("uniform")).isEqualTo(uniform(staged.location(), 0));
    }

    @Test
    void everyCommitMovesThePointerAndNotTheEtag() {
        ManagedTable table = uniformTable();
        String etag = table.etag();
        assertBreaksRule(table.propose().send(), "uniform");

        ok(table.propose().withUniform(uniform(table.location(), 1)).send());

        assertThat(ok(table.load()).get("uniform")).isEqualTo(uniform(table.location(), 1));
        assertThat(table.etag()).isEqualTo(etag);
    }

    @Test
    void itIsSwitchedByTheCommitThatFlipsTheProperty() {
        ManagedTable table = schema.managedTable("orders");
        JsonNode first = uniform(table.location(), 1);
        assertBreaksRule(table.propose().withUniform(first).send(), "uniform");
        assertBreaksRule(table.propose(setProperties(FORMATS, "iceberg")).send(), "uniform");
        assertBreaksRule(table.update(setProperties(FORMATS, "iceberg")), "uniform");

        Response enabled = table.propose(setProperties(FORMATS, "iceberg"))
                .withUniform(first)
                .send();
        assertThat(ok(enabled).get("uniform")).isEqualTo(first);
        assertThat(ok(table.update(setComment("No commit"))).get("uniform")).isEqualTo(first);

        assertBreaksRule(table.update(removeProperties(FORMATS)), "uniform");
        table.commit(removeProperties(FORMATS));
        assertThat(ok(table.load()).has("uniform")).isFalse();
    }

    @Test
    void theMetadataFileLiesInsideTheTable() {
        ManagedTable table = uniformTable();

        for (String outside : List.of(unusedLocation(), table.location() + "2", table.location() + "/../other")) {
            assertBreaksRule(table.propose().withUniform(uniform(outside, 1)).send(), "metadata-location");
        }
    }

    @Test
    void aVersionThatDoesNotExistYetCannotBeConverted() {
        ManagedTable table = uniformTable();

        assertBreaksRule(
                table.propose().withUniform(uniform(table.location(), 2)).send(), "converted-delta-version");
    }

    @Test
    void anIncrementalConversionBuildsOnTheStoredOne() {
        ManagedTable table = uniformTable();
        ok(table.propose().withUniform(uniform(table.location(), 1)).send());
        ObjectNode next = uniform(table.location(), 2);

        next.withObjectProperty("iceberg").put("base-converted-delta-version", 0);
        assertRefused(table.propose().withUniform(next).send(), 409, "UpdateRequirementConflictException");

        next.withObjectProperty("iceberg").put("base-converted-delta-version", 1);
        assertThat(ok(table.propose().withUniform(next).send()).get("uniform")).isEqualTo(next);
    }

    @ParameterizedTest
    @ValueSource(strings = {"metadata-location", "converted-delta-version", "converted-delta-timestamp"})
    void itsFieldsAreRequired(String field) {
        ManagedTable table = uniformTable();
        ObjectNode uniform = uniform(table.location(), 1);
        uniform.withObjectProperty("iceberg").remove(field);

        assertInvalid(table.propose().withUniform(uniform).send(), field);
    }

    private ManagedTable uniformTable() {
        StagedTable staged = schema.stage("orders").withProperty(FORMATS, "iceberg");
        staged.request().set("uniform", uniform(staged.location(), 0));
        return staged.create();
    }

    private static ObjectNode uniform(String table, int version) {
        return object(
                "iceberg",
                object("metadata-location", table + "/metadata/v" + version + ".metadata.json")
                        .put("converted-delta-version", version)
                        .put("converted-delta-timestamp", 1_800_000_000_000L + version));
    }
}
