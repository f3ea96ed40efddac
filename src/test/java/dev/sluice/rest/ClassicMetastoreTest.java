package dev.sluice.rest;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Api;
import io.quarkus.test.junit.QuarkusTest;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class ClassicMetastoreTest {
    private final Api api = Api.local();

    @Test
    void theMetastoreHasALastingIdOfItsOwn() {
        JsonNode summary = ok(api.classic().get("/metastore_summary"));

        assertThat(UUID.fromString(summary.get("metastore_id").asText()).version())
                .as("random")
                .isEqualTo(4);
        assertThat(ok(api.classic().get("/metastore_summary"))).isEqualTo(summary);
    }

    @ParameterizedTest
    @CsvSource({
        "GET,/volumes,volumes",
        "POST,/volumes,volumes",
        "POST,/temporary-volume-credentials,volumes",
        "DELETE,/functions/a.b.c,functions",
        "PATCH,/models/a.b.c/versions/1/finalize,models",
        "POST,/temporary-model-version-credentials,models"
    })
    void otherAssetsAreNotSupported(String method, String path, String assets) {
        assertRefused(
                api.classic().body(object("name", "x")).request(method, path),
                501,
                "UNIMPLEMENTED",
                assets + " are not supported");
    }
}
