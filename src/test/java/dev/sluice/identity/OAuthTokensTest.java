package dev.sluice.identity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.access.TokenHash;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class OAuthTokensTest {
    private static final byte[] SALT = {1, 2, 3};
    private static final TokenHash SOURCE = TokenHash.of("an access token");

    private final String token = at(0, SALT, "admin").issue(SOURCE, Duration.ofSeconds(60));

    @Test
    void anotherServerReadsItUntilItExpires() {
        assertThat(OAuthTokens.looksLikeOne(token)).isTrue();
        assertThat(at(59_999, SALT, "admin").verify(token)).isEqualTo(SOURCE);
        assertThatThrownBy(() -> at(60_000, SALT, "admin").verify(token)).hasMessageContaining("expired");
    }

    @Test
    void bothHalvesOfTheKeyCount() {
        assertThatThrownBy(() -> at(0, new byte[] {9}, "admin").verify(token)).hasMessageContaining("not issued");
        assertThatThrownBy(() -> at(0, SALT, "other").verify(token)).hasMessageContaining("not issued");
    }

    @Test
    void noDigitCanBeChanged() {
        for (int index = token.lastIndexOf('_') + 1; index < token.length(); index++) {
            StringBuilder altered = new StringBuilder(token);
            altered.setCharAt(index, token.charAt(index) == '0' ? '1' : '0');
            assertThatThrownBy(() -> at(0, SALT, "admin").verify(altered.toString()))
                    .hasMessageContaining("not issued");
        }
    }

    private static OAuthTokens at(long millis, byte[] salt, String adminToken) {
        return new OAuthTokens(salt, adminToken, Clock.fixed(Instant.ofEpochMilli(millis), ZoneOffset.UTC));
    }
}
