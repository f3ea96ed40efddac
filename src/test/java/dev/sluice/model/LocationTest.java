package dev.sluice.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocationTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "/a",
                "file:/a b/c:d/",
                "s3a://bucket",
                "s3://bucket/100%25/%2525/%zz/%C3%A9",
                "abfs://c@account.net/t"
            })
    void theCanonicalTextGivesTheLocationBack(String written) {
        Location parsed = Location.parseRoot(written);
        assertThat(Location.ofCanonical(parsed.toString()))
                .usingRecursiveComparison()
                .isEqualTo(parsed);
    }
}
