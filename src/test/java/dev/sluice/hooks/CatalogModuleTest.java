package dev.sluice.hooks;

import static dev.sluice.hooks.TestHooks.lua;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Columns;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.StagedTable;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuarkusTest
@TestProfile(HooksProfile.class)
class CatalogModuleTest extends WithHooks {
    private static final String LIST = """
            local catalog = require('catalog')
            local function list(ref, prefix, delimiter)
              local after, more = '', true
              while more do
                local code, page = catalog.list_objects(action.catalog, ref, after, prefix, delimiter, 2)
                assert(code == 200, page.message)
                for _, entry in ipairs(page.results) do print(entry.path) end
                after, more = page.pagination.next_offset, page.pagination.has_more
              end
            end
            """;

    private static final String DIFF = """
            local code, diff = require('lakefs').diff_refs(action.repository_id, action.branch_id, action.source_ref, '')
            assert(code == 200, diff.message)
            for _, entry in ipairs(diff.results) do print(entry.type, entry.path) end
            """;

    @Test
    void aDiffWithoutAPrefixIsOfTheEventsTable() throws IOException {
        hooks.save("diff", lua("[pre-commit, pre-create-table]", DIFF));
        StagedTable staged = schema.stage("copy");
        amendVersionZero(staged, object(), add("first.parquet", null));
        ok(schema.create(staged.request()));
        assertThat(output("pre-create-table", 0)).isEqualTo("added\ttables/copy/first.parquet\n");

        commit(orders, add("a.parquet", null));
        commit(orders, add("b.parquet", null));
        assertThat(output("pre-commit", 2)).isEqualTo("added\ttables/orders/b.parquet\n");

        assertThat(hooks.evaluate(orders, LIST + "list('sales', '', '')").lines())
                .containsExactly("tables/orders/a.parquet", "tables/orders/b.parquet");
        assertThat(hooks.evaluate(orders, LIST + "list('other', '', '')")).contains("must start with tables/");
        assertThat(hooks.evaluate(orders, LIST + "list('sales', 'raw/', '')")).contains("must start with tables/");
    }

    @Test
    void aDiffServesMappedColumnsAndDeletionVectors() {
        ObjectNode columns = Columns.standard();
        for (int index = 0; index < 2; index++) {
            columns.withObject("/fields/" + index + "/metadata")
                    .put("delta.columnMapping.id", index + 1)
                    .put("delta.columnMapping.physicalName", "col-" + index);
        }
        StagedTable staged = schema.stage("mapped")
                .withColumns(columns)
                .withWriterFeatures("columnMapping")
                .withProperty("delta.columnMapping.mode", "name")
                .withProperty("delta.columnMapping.maxColumnId", "2");
        staged.request().withArray("/protocol/reader-features").add("columnMapping");
        staged.request().set("partition-columns", array("region"));
        ManagedTable table = staged.create();
        hooks.save("diff", lua("pre-commit", DIFF));

        ObjectNode file = LogActions.add("x/a.parquet", 4, "col-1", "eu");
        commit(table, file);
        assertThat(output("pre-commit", 1)).isEqualTo("added\ttables/mapped/region=eu/a.parquet\n");

        file.withObjectProperty("add")
                .put("stats", object("numRecords", 3).toString())
                .set(
                        "deletionVector",
                        object(
                                "storageType",
                                "u",
                                "pathOrInlineDv",
                                "0".repeat(20),
                                "offset",
                                1,
                                "sizeInBytes",
                                36,
                                "cardinality",
                                2));
        commit(table, object("remove", object("path", "x/a.parquet", "dataChange", true)), file);
        assertThat(output("pre-commit", 2)).isEqualTo("changed\ttables/mapped/region=eu/a.parquet\n");
    }

    @Test
    void liveFilesAppearByPartition() throws IOException {
        StagedTable staged = schema.stage("parts");
        staged.request().set("partition-columns", array("region"));
        ManagedTable table = staged.create();
        commit(
                table,
                add("x1/a.parquet", "eu/west"),
                add("x2/b%20+.parquet", "us"),
                LogActions.add("x3/c.parquet", 4, "region", null));
        commit(table, object("remove", object("path", "x1/a.parquet", "dataChange", true)), add("x4/d.parquet", "us"));
        Path file = Path.of(URI.create(table.location())).resolve("x2/b +.parquet");
        Files.createDirectories(file.getParent());
        Files.writeString(file, "rows");

        assertThat(hooks.evaluate(table, LIST + """
                list(action.commit.parents[1], '', '')
                list('sales', 'tables/parts/', '/')
                local _, diff = catalog.diff_refs(action.catalog, action.commit.parents[1], action.commit_id)
                for _, entry in ipairs(diff.results) do print(entry.type, entry.path) end
                local path = 'tables/parts/region=us/b +.parquet'
                print(require('encoding/json').unmarshal(select(2, catalog.stat_object(action.catalog, 'sales', path))).physical_address)
                print(catalog.get_object(action.catalog, action.commit_id, path))
                print((catalog.get_object(action.catalog, action.commit_id, 'tables/parts/_delta_log/00000000000000000000.json')))
                """).lines())
                .containsExactly(
                        "tables/parts/region=__HIVE_DEFAULT_PARTITION__/c.parquet",
                        "tables/parts/region=eu%2Fwest/a.parquet",
                        "tables/parts/region=us/b +.parquet",
                        "tables/parts/region=__HIVE_DEFAULT_PARTITION__/",
                        "tables/parts/region=us/",
                        "removed\ttables/parts/region=eu%2Fwest/a.parquet",
                        "added\ttables/parts/region=us/d.parquet",
                        "file://" + file,
                        "200\trows",
                        "404");
    }

    @Test
    void aPreHookReadsTheVersionThatIsProposed() {
        hooks.save("list", lua("[pre-commit, pre-create-table]", LIST + "list(action.commit_id, '', '')"));

        commit(schema.managedTable("fresh"), add("new.parquet", null));

        assertThat(hooks.awaitRun("event=pre-commit").at("/hooks/0/output").asText())
                .isEqualTo("tables/fresh/new.parquet\n");
        assertThat(hooks.runs("event=pre-create-table&status=completed")).hasSize(1);
    }

    @Test
    void aFileOutsideTheTableIsNotReadThoughTheLogNamesIt(@TempDir Path folder) throws IOException {
        Path outside = Files.writeString(folder.resolve("other.txt"), "private");
        commit(orders, add(outside.toUri().toString(), null));

        assertThat(hooks.evaluate(
                        orders,
                        "print(require('catalog').get_object(action.catalog, 'sales', 'tables/orders/other.txt'))"))
                .contains("lies outside");
    }

    @Test
    void aListingThatWouldMisleadRaises() {
        ObjectNode vectored = add("a.parquet", null);
        vectored.withObjectProperty("add")
                .put("stats", "{\"numRecords\":3}")
                .set(
                        "deletionVector",
                        object("storageType", "u", "pathOrInlineDv", "0".repeat(20))
                                .put("offset", 1)
                                .put("sizeInBytes", 36)
                                .put("cardinality", 2));
        commit(orders, vectored);

        ManagedTable mapped =
                schema.stage("mapped").withColumns(Columns.mappedId("col-1")).create();

        assertThat(hooks.evaluate(orders, LIST + "list(action.commit_id, '', '')"))
                .contains("would mislead", "deletion vectors");
        assertThat(hooks.evaluate(mapped, LIST + "list(action.commit_id, '', '')"))
                .contains("would mislead", "column mapping");
    }

    @Test
    void metadataAndTheLogAreReadable() {
        commit(orders, add("a.parquet", null));

        assertThat(hooks.evaluate(orders, """
                local catalog, json = require('catalog'), require('encoding/json')
                local _, found = catalog.get_table(action.catalog, 'sales', 'ORDERS')
                print(select(2, catalog.get_repo(action.repository_id)).id, found.version, found.columns[1].type, (catalog.get_table(action.catalog, 'sales', 'none')))
                local log, metadata = require('formats').delta_client('key', 'secret').get_table(action.catalog, action.commit_id, 'tables/orders')
                print(json.unmarshal(log[0][1]).commitInfo.operation, json.unmarshal(log[1][2]).add.path, #json.unmarshal(metadata.schema_string).fields)
                """).lines())
                .containsExactly(schema.catalog() + "\t1\tlong\t404", "CREATE TABLE\ta.parquet\t2");
    }

    private String output(String event, int version) {
        return hooks.awaitRun("event=" + event + "&version=" + version)
                .at("/hooks/0/output")
                .asText();
    }

    private static void commit(ManagedTable table, JsonNode... actions) {
        ok(table.propose(object(), List.of(actions)).send());
    }

    private static ObjectNode add(String path, String region) {
        return region == null ? LogActions.add(path, 4) : LogActions.add(path, 4, "region", region);
    }
}
