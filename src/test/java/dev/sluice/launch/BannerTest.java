package dev.sluice.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BannerTest {
    @Test
    void theReadmeShowsTheCommandThatTheServerPrints() {
        Banner banner = new Banner("http://127.0.0.1:8080", true, false);

        assertThat(Path.of("README.md")).content().contains(banner.sparkCommand());
    }

    @Test
    void asksForATokenWhenTheServerWantsOne() {
        assertThat(new Banner("http://127.0.0.1:8080", true, true).sparkCommand())
                .contains("unity.token=\"$TOKEN\"");
    }

    @ParameterizedTest
    @CsvSource({"127.0.0.1, 127.0.0.1", "0.0.0.0, localhost", "::, localhost", "::1, [::1]", "[::1], [::1]"})
    void printsAnAddressThatAClientCanOpen(String host, String printed) {
        assertThat(new ListenAddress(host, 8080).url("http")).isEqualTo("http://" + printed + ":8080");
    }
}
