package dev.sluice.deploy;

import static dev.sluice.testing.Authenticated.ADMIN_TOKEN;
import static io.restassured.RestAssured.when;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.sluice.testing.Api;
import dev.sluice.testing.Json;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartIT {
    private static final String RESOURCES = "src/test/resources/deploy/";
    private static final String EVERYTHING = "--values=" + RESOURCES + "values.yaml";
    private static final String WORKERS = "--set=workers.replicas=3";

    @Test
    void aRestrictedNamespaceOfARealApiServerAdmitsIt(@TempDir Path folder) throws Exception {
        try (ApiServer cluster = new ApiServer(folder)) {
            cluster.start();
            cluster.kubectl("", "create", "namespace", "lake").ok();
            cluster.kubectl(
                            "",
                            "label",
                            "namespace",
                            "lake",
                            "pod-security.kubernetes.io/enforce=restricted",
                            "pod-security.kubernetes.io/warn=restricted")
                    .ok();
            cluster.kubectl("", "create", "--filename=" + RESOURCES + "monitoring-kinds.yaml")
                    .ok();
            cluster.kubectl("", "wait", "--for=condition=established", "crd", "--all")
                    .ok();
            Function<String, Tool.Result> dryRun = manifests ->
                    cluster.kubectl(manifests, "apply", "--dry-run=server", "--warnings-as-errors", "--filename=-");
            String plain = render().ok();

            assertThat(dryRun.apply(plain).ok()).hasLineCount(4);
            assertThat(dryRun.apply(render(EVERYTHING).ok()).ok()).hasLineCount(9);
            assertThat(dryRun.apply(render(EVERYTHING, WORKERS).ok()).ok()).hasLineCount(11);

            assertThat(dryRun.apply(plain.replace("runAsNonRoot: true", "runAsNonRoot: false"))
                            .failed())
                    .contains("PodSecurity");
            assertThat(dryRun.apply(plain.replace("periodSeconds", "period")).failed())
                    .contains("unknown field");
        }
    }

    @Test
    void theServerRunsInTheRenderedEnvironment() throws IOException {
        try (TestDatabase database = TestDatabase.startDurable();
                ServerProcess server = new ServerProcess()) {
            JsonNode container = container(render(
                            EVERYTHING,
                            "--set=port=" + server.port(),
                            "--set=database.url=" + database.jdbcUrl(),
                            "--set=extraVolumeMounts[0].name=lake",
                            "--set=extraVolumeMounts[0].mountPath=" + database.storageRoot(),
                            "--set=storageRoot=file://" + database.storageRoot())
                    .ok());
            Map<String, String> secrets = Map.of(
                    "database/password",
                    database.password(),
                    "admin/admin-token",
                    ADMIN_TOKEN,
                    "lake-keys/access-key-id",
                    "a-key",
                    "lake-keys/secret-access-key",
                    "its-secret",
                    "console/secret",
                    "hush",
                    "azure/secret",
                    "hush");
            for (JsonNode variable : container.get("env")) {
                JsonNode secret = variable.at("/valueFrom/secretKeyRef");
                server.env(
                        variable.get("name").asText(),
                        secret.isMissingNode()
                                ? variable.get("value").textValue()
                                : secrets.get(secret.get("name").asText() + "/"
                                        + secret.get("key").asText()));
            }
            String mounted = container.at("/volumeMounts/1/mountPath").asText() + "/key.json";
            assertThat(container.get("env"))
                    .contains(Json.object("name", "SLUICE_STORES_GOOGLE_KEY_FILE", "value", mounted));
            server.file("key.json", "{}")
                    .env("SLUICE_STORES_GOOGLE_KEY_FILE", "key.json")
                    .start();

            assertThat(container.findValuesAsText("path"))
                    .hasSize(3)
                    .allSatisfy(probe -> when().get(server.url() + probe).then().statusCode(200));
            Api api = Api.at(server.url());
            api.classic().get("/catalogs").then().statusCode(401);
            ManagedTable table = api.as(ADMIN_TOKEN).newSchema().managedTable("orders");
            table.commit();
            assertThat(table.location()).startsWith("file://" + database.storageRoot());
            server.kill();
            assertThat(server.output().lines())
                    .isNotEmpty()
                    .allSatisfy(line -> assertThat(Json.parse(line).get("level").asText())
                            .as(line)
                            .isEqualTo("INFO"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            storageRoot=                                       | storageRoot
            image.repository=                                  | repository
            auth.adminTokenSecret.name=                        | adminTokenSecret
            auth.enabled=false                                 | enabled
            replica=3                                          | replica
            database.url=jdbc:postgresql://db/s?password=plain | url
            ingress.enabled=true                               | host
            stores.azure.clientSecret=plain                    | clientSecret
            console.signIn.issuer=corp                         | clientId
            stores.my-lake.region=eu-west-1                    | my-lake
            """)
    void theSchemaRefusesAMistake(String value, String mention) {
        assertThat(render("--set=" + value).failed()).contains("schema", mention);
    }

    @Test
    void workersGetTheTasksAndNoRequests() throws IOException {
        String manifests = render(WORKERS).ok();
        List<JsonNode> deployments = objects(manifests, "Deployment");
        JsonNode served = objects(manifests, "Service").get(0).at("/spec/selector");

        assertThat(deployments)
                .extracting(
                        pods -> pods.at("/spec/replicas").asInt(),
                        pods -> pods.at("/spec/selector/matchLabels").equals(served),
                        pods -> pods.findValuesAsText("value").stream()
                                .filter(List.of("serve", "work")::contains)
                                .toList())
                .containsExactly(tuple(2, true, List.of("serve")), tuple(3, false, List.of("work")));
        assertThat(render().ok()).doesNotContain("SLUICE_ROLE");
    }

    @Test
    void theIngressServesTheConsoleAtItsOwnAddress() throws IOException {
        String manifests = render(EVERYTHING).ok();

        assertThat(objects(manifests, "Ingress").get(0).findValue("paths"))
                .map(path ->
                        path.get("pathType").asText() + " " + path.get("path").asText())
                .containsExactly("Prefix /api", "Prefix /q/openapi", "Prefix /q/swagger-ui", "Prefix /ui", "Exact /");
        assertThat(container(manifests).get("env"))
                .contains(Json.object("name", "SLUICE_CONSOLE_URL", "value", "https://catalog.example.com"));
        assertThat(render(EVERYTHING, "--set=console.enabled=false").ok()).doesNotContain("/ui");
    }

    @Test
    void tablesCannotGoToAPodsOwnDisk() {
        String mount = "--set=extraVolumeMounts[0].name=lake,extraVolumeMounts[0].mountPath=/lake";

        assertThat(render("--set=storageRoot=file:///tmp/lake").failed()).contains("shared volume");
        assertThat(render("--set=storageRoot=file:///lake2", mount).failed()).contains("shared volume");
        assertThat(render("--set=storageRoot=file:///lake/managed", mount).ok()).contains("kind: Deployment");
    }

    @Test
    void eachAlertFiresOnItsTroubleAndNotBefore() {
        Tool.named("promtool")
                .run(List.of("test", "rules", RESOURCES + "alerts-test.yaml"))
                .ok();
    }

    private static Tool.Result render(String... options) {
        List<String> arguments = new ArrayList<>(List.of(
                "template",
                "sluice",
                "deploy/helm/sluice",
                "--namespace=lake",
                "--set=image.repository=sluice,storageRoot=s3://lake/managed,auth.adminTokenSecret.name=admin",
                "--set=database.url=jdbc:postgresql://db/sluice,database.passwordSecret.name=database"));
        arguments.addAll(List.of(options));
        return Tool.named("helm").run(arguments);
    }

    private static JsonNode container(String manifests) throws IOException {
        return objects(manifests, "Deployment").get(0).at("/spec/template/spec/containers/0");
    }

    private static List<JsonNode> objects(String manifests, String kind) throws IOException {
        List<JsonNode> objects = new YAMLMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(manifests)
                .readAll();
        return objects.stream()
                .filter(object -> object.path("kind").asText().equals(kind))
                .toList();
    }
}
