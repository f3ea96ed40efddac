package dev.sluice.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocationTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "/a",
                "/x/at=10%3A30/%2F",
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

    @ParameterizedTest
    @CsvSource({
        "/x/at=10%3A30, x/at=10%3A30",
        "/x/a%20b/%2e%2e/100%, x/a%20b/%2e%2e/100%",
        "file:///x/at=10%3A30, x/at=10:30",
        "file:///x/at=10%253A30, x/at=10%3A30",
        "file:/x/a b+c, x/a b+c",
        "file:/x/a%20b, x/a b"
    })
    void onlyAUrlHasEscapesAndWhatIsStoredOpensTheSameFolder(String written, String key) {
        Location parsed = Location.parse(written);

        assertThat(parsed.key()).isEqualTo(key);
        assertThat(Location.parse(parsed.toString()).key()).isEqualTo(key);
    }

    @ParameterizedTest
    @ValueSource(strings = {"file:/x/at=10%3A30", "file:/x/a%3db"})
    void aHadoopPathThatReadsAsAnotherFoldersUrlIsRefused(String written) {
        assertThatThrownBy(() -> Location.parse(written)).hasMessageContaining("Hadoop path or a URL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/x/at=10%3A30", "file:/x/at=10%3A30"})
    void aPathFromALogIsAlwaysEncoded(String written) {
        assertThat(Location.parseUri(written).key()).isEqualTo("x/at=10:30");
    }
}
