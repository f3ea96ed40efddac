package dev.sluice.deploy;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Json.parse;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestUser;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Kubernetes settings of docs/security.md, against a real API server that wants TLS and a token for its keys. */
@Tag("full")
class ServiceAccountTokensIT {
    @Test
    void aServiceAccountIsAPrincipalInItsNamespacesGroup(@TempDir Path folder) throws Exception {
        try (ApiServer cluster = new ApiServer(folder);
                ServerProcess server = Authenticated.server()) {
            cluster.start();
            cluster.kubectl("", "create", "namespace", "etl").ok();
            cluster.kubectl("", "--namespace=etl", "create", "serviceaccount", "loader")
                    .ok();
            String forCluster = cluster.kubectl("", "--namespace=etl", "create", "token", "loader")
                    .ok();
            String forSluice = cluster.kubectl("", "--namespace=etl", "create", "token", "loader", "--audience=sluice")
                    .ok();
            JsonNode discovery = parse(cluster.kubectl("", "get", "--raw=/.well-known/openid-configuration")
                    .ok());
            server.env("SLUICE_AUTH_ISSUERS_K8S_URL", discovery.get("issuer").asText())
                    .env("SLUICE_AUTH_ISSUERS_K8S_AUDIENCE", "sluice")
                    .env("SLUICE_AUTH_ISSUERS_K8S_GROUPS_CLAIM", "/kubernetes.io/namespace")
                    .env(
                            "SLUICE_AUTH_ISSUERS_K8S_JWKS_URL",
                            discovery.get("jwks_uri").asText())
                    .env(
                            "SLUICE_AUTH_ISSUERS_K8S_TOKEN_FILE",
                            Files.writeString(folder.resolve("mounted"), forCluster)
                                    .toString())
                    .env("SLUICE_AUTH_ISSUERS_K8S_TLS_CONFIGURATION", "cluster")
                    .env(
                            "QUARKUS_TLS_CLUSTER_TRUST_STORE_PEM_CERTS",
                            folder.resolve("apiserver.crt").toString())
                    .start();
            Api api = Api.at(server.url());
            ok(TestUser.change(
                    api.as(Authenticated.ADMIN_TOKEN),
                    "catalog",
                    "unity",
                    object("principal", "k8s:etl", "add", array("USE CATALOG"))));

            Api pod = api.as(forSluice.strip());
            assertThat(ok(pod.sluice().get("/me")).get("name").asText()).isEqualTo("system:serviceaccount:etl:loader");
            ok(pod.classic().get("/catalogs/unity"));
            assertRefused(api.as(forCluster.strip()).sluice().get("/me"), 401, "NotAuthorizedException", "audience");
        }
    }
}
