package dev.sluice.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Api;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class RequestIdsTest {
    private static final String MADE_UP = "[0-9a-f]{16}";

    private final Api api = Api.local();

    @ParameterizedTest
    @ValueSource(strings = {Api.CLASSIC + "/catalogs", Api.DELTA + "/nowhere", "/q/health/live"})
    void everyReplyHasAnIdOfItsOwn(String path) {
        String first = api.request().get(path).header(RequestIds.HEADER);

        assertThat(first).matches(MADE_UP);
        assertThat(api.request().get(path).header(RequestIds.HEADER))
                .matches(MADE_UP)
                .isNotEqualTo(first);
    }

    @Test
    void aPlainIdIsKept() {
        assertThat(idAfterSending("Proxy-1.a_b")).isEqualTo("Proxy-1.a_b");
        assertThat(idAfterSending("x".repeat(64))).isEqualTo("x".repeat(64));
    }

    @Test
    void anyOtherIsReplaced() {
        assertThat(List.of("", "two words", "\"quoted\"", "%s", "x".repeat(65)))
                .allSatisfy(id -> assertThat(idAfterSending(id)).matches(MADE_UP));
    }

    private String idAfterSending(String id) {
        return api.classic()
                .header(RequestIds.HEADER, id)
                .get("/catalogs/absent")
                .header(RequestIds.HEADER);
    }
}
