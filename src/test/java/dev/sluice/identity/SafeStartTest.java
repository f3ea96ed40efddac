package dev.sluice.identity;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SafeStartTest {
    @Test
    void withoutAuthenticationOnlyLoopbackIsSafe() {
        for (String host : List.of("127.0.0.1", "127.0.0.2", "::1", "localhost")) {
            assertThatCode(() -> start(host)).doesNotThrowAnyException();
        }
        for (String host : List.of("0.0.0.0", "::", "192.0.2.1")) {
            assertRefused(() -> start(host), "SLUICE_AUTH_ALLOW_OPEN_NETWORK");
            assertRefused(() -> start(host, "admin-token=" + "x".repeat(32)), "SLUICE_AUTH_ENABLED");
            assertThatCode(() -> start(host, "allow-open-network=true")).doesNotThrowAnyException();
            assertThatCode(() -> start(host, "enabled=true", "admin-token=" + "x".repeat(32)))
                    .doesNotThrowAnyException();
        }
    }

    @Test
    void theAdministratorsTokenMustBeLongAndSendable() {
        assertRefused(() -> start("127.0.0.1", "enabled=true"), "at least 32");
        assertRefused(() -> start("127.0.0.1", "enabled=true", "admin-token=" + "x".repeat(31)), "at least 32");
        assertRefused(() -> start("127.0.0.1", "enabled=true", "admin-token=" + "x".repeat(32) + "\n"), "line break");
        assertRefused(() -> start("127.0.0.1", "oauth-token-lifetime=PT0S"), "LIFETIME");
    }

    @Test
    void anIssuerNeedsTlsAndAnAudience() {
        for (String url :
                List.of("http://id.example", "http://localhost.example", "http://localhost@id.example", "id.example")) {
            assertRefused(() -> new Issuers(settings("issuers.a.url=" + url, "issuers.a.audience=sluice")), "https");
        }
        String url = ".url=https://id.example";
        assertRefused(() -> new Issuers(settings("issuers.a" + url, "issuers.a.audience=any")), "audience");
        assertThatThrownBy(() -> settings("issuers.a" + url)).hasMessageContaining("sluice.auth.issuers.a.audience");
        assertRefused(
                () -> new Issuers(
                        settings("issuers.a" + url, "issuers.a.audience=x", "issuers.b" + url, "issuers.b.audience=y")),
                "Two");
    }

    private static void start(String host, String... settings) {
        new SafeStart().check(new StartupEvent(), settings(settings), host);
    }

    private static AuthSettings settings(String... settings) {
        SmallRyeConfigBuilder config = new SmallRyeConfigBuilder().withMapping(AuthSettings.class);
        Stream.of(settings)
                .map(setting -> setting.split("=", 2))
                .forEach(pair -> config.withDefaultValue("sluice.auth." + pair[0], pair[1]));
        return config.build().getConfigMapping(AuthSettings.class);
    }

    private static void assertRefused(Runnable start, String mention) {
        assertThatThrownBy(start::run)
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContaining(mention);
    }
}
