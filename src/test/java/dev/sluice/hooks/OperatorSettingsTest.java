package dev.sluice.hooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sluice.hooks.http.AllowList;
import dev.sluice.hooks.http.Call;
import dev.sluice.hooks.lua.Verdict;
import dev.sluice.model.Text;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorSettingsTest {
    private static final UUID ID = UUID.randomUUID();

    @ParameterizedTest
    @CsvSource({
        "https://API.example.com:8443/x, true",
        "https://api.example.com.other.test, false",
        "https://myapi.example.com, false",
        "https://a.b.corp.test, true",
        "https://corp.test, false",
        "https://notcorp.test, false",
        "https://tls.test, true",
        "http://tls.test, false",
        "http://tls.test:443, true",
        "http://[::1]:80, true"
    })
    void theAllowListComparesHostsAsWritten(String url, boolean allowed) {
        AllowList list = new AllowList(List.of("api.example.com", " *.corp.test", "tls.test:443", "[::1]"));

        assertThat(catchThrowable(() -> list.require(Call.url(url))) == null).isEqualTo(allowed);
    }

    @Test
    void mistakesStopTheStartWithoutShowingASecret() {
        assertThatThrownBy(() -> new AllowList(List.of("https://a.test"))).hasMessageContaining("without a scheme");
        assertThatThrownBy(() -> new SecretBindings(List.of("main:PATH"), Optional::of))
                .hasMessageContaining("catalog:SLUICE_HOOK_NAME")
                .hasMessageNotContaining("PATH");
        assertThatThrownBy(() -> new SecretBindings(List.of("main:SLUICE_HOOK_A"), name -> Optional.empty()))
                .hasMessageContaining("SLUICE_HOOK_A, which is not set");
    }

    @Test
    void aBindingByIdIgnoresNames() {
        SecretBindings bindings = new SecretBindings(List.of(ID + ":SLUICE_HOOK_A"), name -> Optional.of("$1"));

        assertThat(bindings.of(ID, "any").fill("<{{ ENV.SLUICE_HOOK_A }}>")).isEqualTo("<$1>");
        assertThatThrownBy(() -> bindings.of(UUID.randomUUID(), ID.toString()).variable("SLUICE_HOOK_A"))
                .hasMessageContaining("not set");
    }

    @Test
    void overlappingQuotedAndCutSecretsAreMasked() {
        Secrets secrets = new Secrets(Map.of("A", "abcd-1234", "B", "1234.\"xyz\"\n"));

        assertThat(secrets.mask("abcd-1234.\"xyz\" abcd 1234.\\\"xyz\\\"\\n abcd-12... 1234..."))
                .isEqualTo("*** abcd *** ***... ***..");
    }

    @Test
    void aSecretIsMaskedInAFormAndInAMessage() {
        String key = "two words\nsecond line";
        Secrets secrets = new Secrets(Map.of("A", key));

        assertThat(secrets.mask("key=two+words%0Asecond+line")).isEqualTo("key=***");
        assertThat(secrets.mask("the pattern " + Text.quote(key + "("))).isEqualTo("the pattern '***('");
    }

    @Test
    void aSuspendedHookGetsOneTryEachMinute() {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        CircuitBreaker breaker = new CircuitBreaker(now::get);
        IntStream.range(0, 3)
                .forEach(strike -> breaker.record("hook", new Verdict(Verdict.Status.OUT_OF_TIME, "slow")));
        assertThatThrownBy(() -> breaker.requireClosed("hook")).hasMessageContaining("slow");

        now.set(Instant.EPOCH.plusSeconds(61));
        breaker.requireClosed("hook");
        assertThatThrownBy(() -> breaker.requireClosed("hook")).hasMessageContaining("slow");
        breaker.record("hook", new Verdict(Verdict.Status.PASSED, ""));
        assertThatCode(() -> breaker.requireClosed("hook")).doesNotThrowAnyException();
    }
}
