package dev.sluice.export.iceberg;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.maintenance.DataFiles;
import dev.sluice.maintenance.Lake;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.http.ContentType;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NoSuchWarehouseException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.rest.RESTCatalog;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The routes, mostly through Iceberg's own Java client. */
@QuarkusTest
@TestProfile(Authenticated.class)
class IcebergCatalogTest {
    private static final Namespace SALES = Namespace.of("sales");

    private final Api admin = Authenticated.admin();
    private TestSchema schema;
    private TestUser reader;

    @BeforeEach
    void createSchema() {
        schema = admin.newSchema();
        reader = TestUser.create(admin).reaching(schema, "SELECT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/iceberg", "/iceberg-rest", "/iceberg-rest/"})
    void theJavaClientSignsInAndScans(String root) throws IOException {
        Lake lake = Lake.onDisk(schema);
        lake.commit(new DataFiles(lake).ids(1, 2));

        try (RESTCatalog client = client("uri", admin.url() + Api.CLASSIC + root)) {
            Table table =
                    client.loadTable(TableIdentifier.of(SALES, lake.table().name()));

            assertThat(table.uuid()).hasToString(lake.table().id());
            assertThat(AsIceberg.ids(lake, table.newScan())).containsExactly(1L, 2L);
            lake.commit(new DataFiles(lake).ids(3));
            table.refresh();
            assertThat(AsIceberg.ids(lake, table.newScan())).containsExactly(1L, 2L, 3L);
        }
    }

    @Test
    void listingsComeInPagesAndConvertNothing() throws IOException {
        List<ManagedTable> tables =
                Stream.of("a", "b", "c").map(schema::managedTable).toList();
        externalTable("b2");
        reader.reaching(admin.newSchema(schema.catalog(), "other"));
        admin.newSchema(schema.catalog(), "hidden");

        try (RESTCatalog client = client("rest-page-size", "1")) {
            assertThat(client.listNamespaces()).containsExactly(Namespace.of("other"), SALES);
            assertThat(client.listNamespaces(SALES)).isEmpty();
            assertThat(client.listTables(SALES)).map(TableIdentifier::name).containsExactly("a", "b", "c");
            assertThat(client.tableExists(TableIdentifier.of(SALES, "a"))).isTrue();
            assertThat(client.tableExists(TableIdentifier.of(SALES, "b2"))).isFalse();
            assertThat(client.namespaceExists(SALES)).isTrue();
            assertThat(client.namespaceExists(Namespace.of("sales", "inner"))).isFalse();
            assertThat(client.loadNamespaceMetadata(SALES)).isEmpty();
        }
        String listing = "/catalogs/" + schema.catalog() + "/namespaces/sales/tables";
        assertThat(ok(reader.api()
                                .iceberg()
                                .queryParams("pageToken", "", "pageSize", 2)
                                .get(listing))
                        .get("identifiers"))
                .hasSize(2);
        assertThat(ok(reader.api().iceberg().queryParam("pageSize", 2).get(listing))
                        .get("identifiers"))
                .hasSize(3);
        assertThat(new AsIceberg(tables.get(0)).folder()).doesNotExist();
    }

    @Test
    void namesWithMarksReachTheirOwnTable() throws IOException {
        String name = "a+b&é";
        String catalog = schema.catalog() + "+é";
        ManagedTable table = schema.managedTable("plain");
        table.rename(name).then().statusCode(204);
        ok(admin.classic().body(object("new_name", catalog)).patch("/catalogs/" + schema.catalog()));

        try (RESTCatalog client = client("warehouse", catalog)) {
            assertThat(client.loadTable(TableIdentifier.of(SALES, name)).uuid()).hasToString(table.id());
        }
    }

    @Test
    void theClientUnderstandsEachRefusal() throws IOException {
        externalTable("external");

        assertThatThrownBy(() -> client("warehouse", "absent")).isInstanceOf(NoSuchWarehouseException.class);
        assertThatThrownBy(() -> client("warehouse", ""))
                .isInstanceOf(BadRequestException.class)
                .hasMessageContaining("catalog's name");
        assertThatThrownBy(() -> client("credential", reader.name() + ":wrong"))
                .isInstanceOf(NotAuthorizedException.class);
        try (RESTCatalog client = client()) {
            assertThatThrownBy(() -> client.listTables(Namespace.of("absent")))
                    .isInstanceOf(NoSuchNamespaceException.class);
            assertThatThrownBy(() -> client.loadTable(TableIdentifier.of("absent", "t")))
                    .isInstanceOf(NoSuchTableException.class);
            assertThatThrownBy(() -> client.loadTable(TableIdentifier.of(SALES, "external")))
                    .isInstanceOf(NoSuchTableException.class)
                    .hasMessageContaining("Adopt it");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "POST, /namespaces",
        "DELETE, /namespaces/sales",
        "POST, /namespaces/sales/tables",
        "POST, /namespaces/sales/tables/t",
        "DELETE, /namespaces/sales/tables/t",
        "POST, /tables/rename",
        "POST, /transactions/commit"
    })
    void aWriteIsRefused(String method, String path) {
        ManagedTable table = schema.managedTable("t");

        assertRefused(
                admin.iceberg().body(object()).request(method, "/catalogs/" + schema.catalog() + path),
                406,
                "UnsupportedOperationException",
                "read-only");
        ok(table.load());
    }

    @Test
    void aLoadTakesTheRightToReadAndARevocationHoldsAtTheNext() throws IOException {
        ManagedTable table = schema.managedTable("t");
        TestUser writer = TestUser.create(admin).reaching(schema, "MODIFY");
        ok(table.via(writer.api()).load());
        AsIceberg asWriter = new AsIceberg(table.via(writer.api()));

        assertRefused(asWriter.load(), 403, "ForbiddenException", "SELECT");
        assertRefused(
                writer.api().iceberg().get(asWriter.path() + "/credentials"), 403, "ForbiddenException", "SELECT");
        assertThat(asWriter.folder()).doesNotExist();

        try (RESTCatalog client = client()) {
            TableIdentifier name = TableIdentifier.of(SALES, "t");
            for (int load = 0; load < 3; load++) {
                assertThat(client.loadTable(name).currentSnapshot()).isNotNull();
            }
            reader.revoke("schema", schema.fullName(), "SELECT");
            assertThatThrownBy(() -> client.loadTable(name)).isInstanceOf(ForbiddenException.class);
            reader.grant("schema", schema.fullName(), "SELECT");
            client.loadTable(name);
            reader.revokeToken();
            assertThatThrownBy(() -> client.loadTable(name)).isInstanceOf(NotAuthorizedException.class);
        }
    }

    @Test
    void anEtagHoldsUntilTheNextCommit() {
        ManagedTable table = schema.managedTable("t");
        AsIceberg iceberg = new AsIceberg(table.via(reader.api()));
        String etag = iceberg.load().header("ETag");

        // The second caller's reply is not in the cache.
        for (Api caller : List.of(reader.api(), admin)) {
            caller.iceberg()
                    .header("If-None-Match", etag)
                    .get(iceberg.path())
                    .then()
                    .statusCode(304)
                    .header("ETag", etag);
        }
        table.commit();

        Response later = reader.api().iceberg().header("If-None-Match", etag).get(iceberg.path());
        assertThat(ok(later).at("/metadata/snapshots")).hasSize(2);
        assertThat(later.header("ETag")).isNotEqualTo(etag);
        assertThat(ok(reader.api().iceberg().queryParam("snapshots", "refs").get(iceberg.path()))
                        .at("/metadata/snapshots"))
                .hasSize(1);
        assertInvalid(reader.api().iceberg().queryParam("snapshots", "some").get(iceberg.path()), "all or refs");
        reader.api()
                .iceberg()
                .body(object("report-type", "scan-report"))
                .post(iceberg.path() + "/metrics")
                .then()
                .statusCode(204);
    }

    @Test
    void aTokenIsRenewedOnlyWithTheClientsCredentials() {
        String exchange =
                "grant_type=urn:ietf:params:oauth:grant-type:token-exchange&subject_token=" + reader.oauthToken();
        Api anonymous = admin.as(null);

        anonymous
                .iceberg()
                .contentType(ContentType.URLENC)
                .body(exchange)
                .post("/oauth/tokens")
                .then()
                .statusCode(401);
        String renewed = ok(anonymous
                        .iceberg()
                        .auth()
                        .preemptive()
                        .basic(reader.name(), reader.token())
                        .contentType(ContentType.URLENC)
                        .body(exchange)
                        .post("/oauth/tokens"))
                .get("access_token")
                .asText();
        ok(admin.as(renewed).iceberg().queryParam("warehouse", schema.catalog()).get("/config"));
    }

    /** While a table is external, even its earlier versions can change. */
    @Test
    void aConversionStartsAnewAfterATableHasChangedHands() {
        ManagedTable table = schema.managedTable("t");
        AsIceberg iceberg = new AsIceberg(table);
        ok(iceberg.load());

        ok(admin.sluice().post(table.path() + "/release"));
        ok(admin.sluice().post(table.path() + "/adopt"));

        assertThat(AsIceberg.versions(iceberg.current())).containsExactly(2L);
    }

    @Test
    void aCatalogSwitchesConversionOff() throws IOException {
        ManagedTable table = schema.managedTable("t");
        AsIceberg iceberg = new AsIceberg(table);
        ok(iceberg.load());

        assertInvalid(setSwitch("/catalogs/" + schema.catalog(), "no"), "on or off");
        assertInvalid(setSwitch("/schemas/" + schema.fullName(), "off"), "Only a catalog");
        ok(setSwitch("/catalogs/" + schema.catalog(), "off"));

        assertInvalid(iceberg.load(), "sluice.iceberg=off");
        table.commit();
        await().atMost(Duration.ofSeconds(30)).until(iceberg::files, List::isEmpty);
        ok(setSwitch("/catalogs/" + schema.catalog(), "on"));
        assertThat(AsIceberg.versions(iceberg.current())).containsExactly(1L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1.metadata.json", "v1.gz.metadata.json"})
    void aUniformTableIsServedFromItsOwnMetadata(String fileName) throws IOException {
        StagedTable staged = schema.stage("uniform").withProperty("delta.universalFormat.enabledFormats", "iceberg");
        String file = staged.location() + "/metadata/" + fileName;
        staged.request()
                .set(
                        "uniform",
                        object(
                                "iceberg",
                                object(
                                        "metadata-location",
                                        file,
                                        "converted-delta-version",
                                        0,
                                        "converted-delta-timestamp",
                                        System.currentTimeMillis())));
        AsIceberg iceberg = new AsIceberg(staged.create());
        assertInvalid(iceberg.load(), "UniForm", "is missing");
        Files.createDirectories(AsIceberg.local(file).getParent());
        Files.writeString(AsIceberg.local(file), "{}");
        assertInvalid(iceberg.load(), "UniForm", "is not");

        Schema columns = new Schema(Types.NestedField.optional(1, "by_the_writer", Types.LongType.get()));
        TableMetadataParser.overwrite(
                TableMetadata.newTableMetadata(columns, PartitionSpec.unpartitioned(), staged.location(), Map.of()),
                org.apache.iceberg.Files.localOutput(AsIceberg.local(file).toFile()));

        assertThat(iceberg.current().schema().sameSchema(columns)).isTrue();
        assertThat(iceberg.folder()).doesNotExist();
    }

    private Response setSwitch(String path, String value) {
        return admin.classic()
                .body(object("properties", object("sluice.iceberg", value)))
                .patch(path);
    }

    private RESTCatalog client(String... overrides) {
        Map<String, String> settings = new HashMap<>(Map.of(
                "uri",
                admin.url() + Api.CLASSIC + "/iceberg",
                "warehouse",
                schema.catalog(),
                "credential",
                reader.name() + ":" + reader.token(),
                "io-impl",
                AsIceberg.LocalFiles.class.getName()));
        for (int index = 0; index < overrides.length; index += 2) {
            settings.put(overrides[index], overrides[index + 1]);
        }
        RESTCatalog client = new RESTCatalog();
        client.initialize("test", settings);
        return client;
    }

    private void externalTable(String name) {
        ObjectNode request = TestSchema.externalRequest(name);
        ok(admin.classic()
                .body(object("name", Api.uniqueName("files"), "url", request.get("location")))
                .post("/external-locations"));
        ok(schema.create(request));
    }
}
