package dev.sluice.storage;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.Shell;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.maintenance.DataFiles;
import dev.sluice.maintenance.Lake;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Location;
import dev.sluice.storage.azure.Azurite;
import dev.sluice.storage.azure.Entra;
import dev.sluice.storage.azure.LoopbackTls;
import dev.sluice.storage.gcs.FakeGcs;
import dev.sluice.storage.s3.TestStores;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Jdbc;
import dev.sluice.testing.Json;
import dev.sluice.testing.Minio;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.S3Table;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TempFolder;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.TestUser;
import io.restassured.response.Response;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One packaged server with a store of each kind, on the emulators. On Azure it signs in as a managed identity. */
@Tag("full")
class CloudsIT {
    private static final String WITHOUT_STS = "s3://plain";
    private static final String SERVICE_ACCOUNT = "raw@acme.iam.gserviceaccount.com";
    private static final String USER_ASSIGNED = "33333333-3333-3333-3333-333333333333";
    private static final Deque<AutoCloseable> STARTED = new ArrayDeque<>();

    private static FakeGcs gcs;
    private static Receiver identityService;
    private static Receiver absentSts;
    private static TestDatabase database;
    private static ServerProcess server;
    private static ObjectStores stores;
    private static Api admin;

    private final String name = Api.uniqueName("n");

    @BeforeAll
    static void start() throws Exception {
        Minio minio = Minio.shared();
        minio.createBucketIfAbsent("plain");
        LoopbackTls tls = started(new LoopbackTls());
        Azurite azurite = started(new Azurite(tls));
        gcs = started(new FakeGcs());
        identityService = started(new Receiver());
        identityService.answer(Entra::grant);
        absentSts = started(new Receiver());
        database = started(TestDatabase.start());

        Map<String, String> settings = minio.settings();
        settings.putAll(minio.settings("plain", WITHOUT_STS));
        settings.putAll(TestSettings.store("plain", "sts", "false", "sts-endpoint", absentSts.url()));
        stores = new ObjectStores(List.of(azurite.kind(), gcs.kind(), TestStores.kind(settings)));
        settings.putAll(gcs.settings());
        settings.putAll(TestSettings.store("azure", "url", Azurite.URL, "endpoint", azurite.endpoint()));
        settings.putAll(TestSettings.store(
                "nobody", "url", "s3://nobody", "role-arn", Minio.ROLE, "endpoint", absentSts.url()));

        // A copy has no class archive yet, so the launcher has this server write one when it stops.
        Path copy = ServerProcess.copyOfThePackage(
                started(TempFolder.create()).path().resolve("package"));
        server = started(
                Authenticated.server().database(database).application(copy).throughScript());
        server.env("JAVA_OPTS", "-XX:TieredStopAtLevel=1 " + String.join(" ", tls.jvmOptions()));
        settings.forEach((setting, value) -> server.env(ServerProcess.variableOf(setting), value));
        // As on Azure App Service. Without these two, the SDK would call the address of the metadata service.
        server.env("IDENTITY_ENDPOINT", identityService.url() + "/token").env("IDENTITY_HEADER", "of-the-machine");
        // No key of the developer's may be found.
        Stream.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY").forEach(variable -> server.env(variable, ""));
        Stream.of("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE").forEach(file -> server.env(file, "/dev/null"));
        server.env("SLUICE_DROP_RETENTION", "PT0S").start();
        admin = Api.at(server.url()).as(Authenticated.ADMIN_TOKEN);
    }

    @AfterAll
    static void stop() throws Exception {
        try {
            if (admin != null) {
                server.stop();
                assertThat(server.output())
                        .as("what Java said when it archived the clouds' classes")
                        .doesNotContain("A fatal error");
            }
        } finally {
            while (!STARTED.isEmpty()) {
                STARTED.pop().close();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {Azurite.URL, FakeGcs.URL, WITHOUT_STS})
    void aTableLivesItsWholeLife(String store) {
        TestSchema schema = schemaIn(store);
        Lake lake = new Lake(schema, stores, staged -> {});
        DataFiles files = new DataFiles(lake);
        Location folder = lake.store().root().parent();
        ObjectStore above = stores.open(folder.parent());
        Location neighbour = folder.parent().child(folder.fileName() + "0/kept");
        above.put(neighbour, Content.of("rows"));

        lake.commit(files.ids(1, 2));
        String staged = lake.ratify(object(), version -> List.of(files.ids(3)));
        lake.table().awaitPublished();
        assertThat(lake.read("_delta_log/%020d.json".formatted(2))).isEqualTo(lake.read(staged));

        String export = lake.export("plain", "CURRENT", "format", "delta");
        assertThat(above.list(folder.child("_delta_log"), "")).isNotEmpty();

        lake.runs().run("compact");
        assertThat(lake.dataFiles()).hasSize(3);
        lake.awaitExport(export, "CURRENT");
        lake.runs().force("vacuum");
        assertThat(lake.dataFiles()).hasSize(1);
        assertThat(files.storedIds()).containsExactly(1L, 2L, 3L);

        lake.table().delete().then().statusCode(204);
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(above.walk(above.root()).map(ObjectStore.Entry::location))
                        .containsExactly(neighbour));
        assertThat(absentSts.requests).isEmpty();
    }

    @Test
    void aSasIsVendedInEveryDialect() {
        TestTable table = new Lake(schemaIn(Azurite.URL), stores, staged -> {}).table();

        JsonNode delta = ok(table.credentials("READ")).at("/storage-credentials/0");
        String sas = delta.get("config").get("azure.sas-token").asText();
        assertThat(Receiver.fieldsOf(sas))
                .containsEntry("sr", "d")
                .containsEntry("sdd", "4")
                .containsEntry("skoid", USER_ASSIGNED);
        assertThat(classic(table).at("/azure_user_delegation_sas/sas_token").asText())
                .isEqualTo(sas);
        assertThat(iceberg(table))
                .containsEntry("adls.sas-token.devstoreaccount1.dfs.core.windows.net", sas)
                .containsEntry(
                        "adls.sas-token-expires-at-ms.devstoreaccount1.dfs.core.windows.net",
                        delta.get("expiration-time-ms").asText())
                .containsKey("adls.refresh-credentials-endpoint");
        assertThat(identityService.requests)
                .isNotEmpty()
                .allMatch(request -> "of-the-machine".equals(request.header("X-IDENTITY-HEADER")));
    }

    @Test
    void aDownscopedTokenIsVendedInEveryDialect() {
        TestTable table = new Lake(schemaIn(FakeGcs.URL), stores, staged -> {}).table();

        JsonNode delta = ok(table.credentials("READ")).at("/storage-credentials/0");
        String token = delta.get("config").get("gcs.oauth-token").asText();
        Map<String, String> exchange =
                gcs.tokens.exchanges().get(Integer.parseInt(token.replace("downscoped-", "")) - 1);
        assertThat(exchange).containsEntry("subject_token", "of-" + SERVICE_ACCOUNT);
        assertThat(exchange.get("options")).contains(table.id());
        assertThat(classic(table).at("/gcp_oauth_token/oauth_token").asText()).isEqualTo(token);
        assertThat(iceberg(table))
                .containsEntry("gcs.oauth2.token", token)
                .containsEntry(
                        "gcs.oauth2.token-expires-at",
                        delta.get("expiration-time-ms").asText())
                .containsKey("gcs.oauth2.refresh-credentials-endpoint");
    }

    @Test
    void aStoreWithoutStsVendsNothingAndTakesNoCredential() {
        TestTable table = new Lake(schemaIn(WITHOUT_STS), stores, staged -> {}).table();

        assertThat(ok(table.credentials("READ_WRITE")).at("/storage-credentials/0/config"))
                .isEqualTo(object());
        assertThat(classic(table).fieldNames()).toIterable().containsExactlyInAnyOrder("url", "expiration_time");
        assertThat(iceberg(table)).isEmpty();
        ok(admin.createCredential(name, Minio.ROLE));
        assertInvalid(location(admin, WITHOUT_STS + "/other", name), "own keys");
    }

    @Test
    void onlyAnAdministratorNamesAnIdentityThatHasNoExternalId() {
        TestUser user = TestUser.create(admin)
                .grant("metastore", "metastore", "CREATE STORAGE CREDENTIAL", "CREATE EXTERNAL LOCATION");
        ObjectNode account = object("databricks_gcp_service_account", object("email", SERVICE_ACCOUNT));
        String url = FakeGcs.URL + "/" + name;
        assertRefused(credential(user.api(), account), 403, "PERMISSION_DENIED", "administrator");
        ok(user.api().createCredential(name + "_aws", Minio.ROLE));
        assertInvalid(location(user.api(), url, name + "_aws"), "cannot reach gs://");
        assertInvalid(admin.classic().body(account).patch("/credentials/" + name + "_aws"), "cannot become");

        ok(credential(admin, account));
        user.owning("credential", name);
        assertRefused(user.api().classic().body(account).patch("/credentials/" + name), 403, "PERMISSION_DENIED");
        ok(location(user.api(), url, name));
        ok(user.api().pathCredentials(url + "/files", "READ"));

        ok(admin.classic().queryParam("force", true).delete("/credentials/" + name));
        assertInvalid(user.api().pathCredentials(url + "/files", "READ"), "lost its credential");
    }

    @Test
    void anOwnerCanForceTheDeletionOfAnUnusedLocation() {
        ok(admin.createCredential(name, Minio.ROLE));
        ok(location(admin, "s3://lake/" + name, name));
        Api owner = TestUser.create(admin).owning("external_location", name).api();

        ok(owner.classic().queryParam("force", true).delete("/external-locations/" + name));
        assertThat(admin.classic().get("/external-locations/" + name).statusCode())
                .isEqualTo(404);
    }

    @ParameterizedTest
    @ValueSource(strings = {FakeGcs.URL, "s3://lake"})
    void anOwnerCannotPassTablesToTheServersIdentityByDeletingTheirLocation(String store) {
        String url = store + "/" + name;
        ok(
                store.equals(FakeGcs.URL)
                        ? credential(admin, object("databricks_gcp_service_account", object("email", SERVICE_ACCOUNT)))
                        : admin.createCredential(name, Minio.ROLE));
        ok(location(admin, url, name));
        ok(admin.newSchema().register(url + "/table"));
        Api owner = TestUser.create(admin).owning("external_location", name).api();
        String path = "/external-locations/" + name;

        assertRefused(owner.classic().delete(path), 400, "FAILED_PRECONDITION", "force");
        assertRefused(
                owner.classic().queryParam("force", true).delete(path), 403, "PERMISSION_DENIED", "administrator");
        ok(admin.classic().queryParam("force", true).delete(path));
    }

    /** As in release 0.1.0, whose clients had to name a credential, and could name only a role. */
    @Test
    void outsideTheStoresOnlyAnAdministratorNamesARoleForAnotherCloud() {
        TestUser user = TestUser.create(admin)
                .grant("metastore", "metastore", "CREATE STORAGE CREDENTIAL", "CREATE EXTERNAL LOCATION");
        ok(user.api().createCredential(name, Minio.ROLE));
        String url = "gs://unknown/" + name;

        assertRefused(location(user.api(), url, name), 403, "PERMISSION_DENIED", "administrator");
        assertThat(ok(location(admin, url, name)).get("credential_name").asText())
                .isEqualTo(name);
    }

    @Test
    void aStorageCredentialHoldsOneIdentityAndNoSecret() {
        ObjectNode application = object("directory_id", Entra.TENANT, "application_id", Entra.CLIENT);
        assertInvalid(
                credential(
                        admin,
                        object("azure_service_principal", application.deepCopy().put("client_secret", "hush"))),
                "stores no secret");
        assertInvalid(
                credential(admin, object("azure_service_principal", application, "azure_managed_identity", object())),
                "exactly one");
        assertInvalid(
                credential(admin, object("azure_managed_identity", object("managed_identity_id", "x&y"))),
                "managed_identity_id");

        sluice().ok("locations create-credential", name, Entra.TENANT + "/" + Entra.CLIENT);

        assertThat(ok(admin.classic().get("/credentials/" + name)).get("azure_service_principal"))
                .isEqualTo(application);
        assertThat(sluice().ok("locations credentials")).contains(Entra.TENANT + "/" + Entra.CLIENT);
    }

    @Test
    void nothingThatTheLastReleaseWouldMisreadIsStoredDuringAnUpgrade() {
        TestSchema onGoogle = schemaIn(FakeGcs.URL);
        TestSchema onAzure = schemaIn(Azurite.URL);
        Jdbc.execute(database.dataSource(), "update upgrade set finished_level = 1");
        try {
            assertInvalid(onGoogle.stageRequest("t"), "upgrade");
            assertInvalid(onAzure.stageRequest("t"), "upgrade");
            assertInvalid(admin.sluice().body(Json.parse("""
                                    {"name": "t", "columns": {"type": "struct", "fields": [
                                      {"name": "id", "type": "long", "nullable": true, "metadata": {}}]}}
                                    """)).post(onGoogle.path() + "/tables"), "upgrade");
            assertInvalid(credential(admin, object("azure_managed_identity", object())), "upgrade");
            ok(admin.createCredential(name, Minio.ROLE));
        } finally {
            ok(admin.sluice().post("/upgrade/finish"));
        }
    }

    @Test
    void aMissingAwsIdentityIsNamedAndItsWholeCauseLogged() {
        String url = "s3://nobody/" + name;
        sluice().ok("locations create-credential", name, Minio.ROLE);
        ok(location(admin, url, name));

        assertRefused(
                admin.pathCredentials(url + "/files", "READ"),
                503,
                "InternalServerErrorException",
                "no identity",
                "access-key-id");
        assertThat(server.output()).contains("IMDS credentials have been disabled");
    }

    @Test
    void theCheckPassesOnMinioAndShowsWhatEachEmulatorLacks() {
        assertThat(sluice().ok("check-store")).contains("own access").doesNotContain("FAILED");
        assertThat(sluice().ok("check-store", WITHOUT_STS))
                .contains("own access")
                .doesNotContain("FAILED");
        assertThat(sluice().ok("check-store s3://lake"))
                .containsPattern("ENGINE +be refused a read of a sibling +PASSED")
                .doesNotContain("FAILED", "SKIPPED");
        assertThat(failedSteps(FakeGcs.URL)).hasSize(4).allMatch(step -> step.startsWith("ENGINE be refused"));
        assertThat(failedSteps(Azurite.URL)).containsExactly("ENGINE write");
        assertThat(sluice().run("check-store", Azurite.URL)
                        .expecting(ExitCode.REFUSED)
                        .err())
                .contains("hierarchical namespace");

        assertInvalid(check(admin, "gs://unknown"), "sluice.stores");
        assertInvalid(check(admin, database.storageRoot() + "/absent"), "no folder");
        assertRefused(check(TestUser.create(admin).api(), "s3://lake"), 403, "PermissionDeniedException");
    }

    private static TestSchema schemaIn(String store) {
        String root = Api.uniqueName("root");
        String url = store + "/" + root;
        if (store.equals(WITHOUT_STS)) {
            sluice().ok("locations create", root, url);
        } else {
            sluice().ok(
                            "locations create-credential",
                            root,
                            store.equals(FakeGcs.URL) ? SERVICE_ACCOUNT : USER_ASSIGNED);
            sluice().ok("locations create", root, url, "--credential", root);
        }
        return S3Table.schemaAt(admin, url);
    }

    private static JsonNode classic(TestTable table) {
        return ok(admin.classic()
                .body(object("table_id", table.id(), "operation", "READ"))
                .post("/temporary-table-credentials"));
    }

    private static Map<String, String> iceberg(TestTable table) {
        TestSchema schema = table.schema();
        Response load = admin.iceberg()
                .get(
                        "/catalogs/{catalog}/namespaces/{schema}/tables/{table}",
                        schema.catalog(),
                        schema.name(),
                        table.name());
        return JsonValue.root(ok(load).get("config")).textMap();
    }

    private Response credential(Api caller, ObjectNode identity) {
        return caller.classic().body(identity.deepCopy().put("name", name)).post("/credentials");
    }

    private Response location(Api caller, String url, String credential) {
        return caller.classic()
                .body(object("name", name, "url", url, "credential_name", credential))
                .post("/external-locations");
    }

    private static Response check(Api caller, String url) {
        return caller.sluice().body(object("url", url)).post("/store-checks");
    }

    private static List<String> failedSteps(String url) {
        return ok(check(admin, url))
                .get("steps")
                .valueStream()
                .filter(step -> step.get("outcome").asText().equals("FAILED"))
                .map(step -> step.get("actor").asText() + " " + step.get("name").asText())
                .toList();
    }

    private static Shell sluice() {
        return Shell.inProcess(server.url(), Authenticated.ADMIN_TOKEN);
    }

    private static <T extends AutoCloseable> T started(T resource) {
        STARTED.push(resource);
        return resource;
    }
}
