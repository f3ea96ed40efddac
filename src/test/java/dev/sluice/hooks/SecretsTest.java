package dev.sluice.hooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.model.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class SecretsTest {
    private static final UUID ID = UUID.randomUUID();

    @Test
    void mistakesStopTheStartWithoutShowingASecret() {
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
}
