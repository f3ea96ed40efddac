package dev.sluice.hooks;

import dev.sluice.testing.Authenticated;
import io.quarkus.test.junit.QuarkusTestProfile;
import java.util.HashMap;
import java.util.Map;

/** Authentication on, one allowed host, two variables for every catalog, and one for the catalog {@code vault} alone. */
public final class HooksProfile implements QuarkusTestProfile {
    static final String SIGNING_KEY = "signing key/${1}";
    static final String AIRFLOW_PASSWORD = "airflow-pässword";
    static final String VAULT_TOKEN = "vault-token-0123456789";

    @Override
    public Map<String, String> getConfigOverrides() {
        Map<String, String> settings = new HashMap<>(new Authenticated().getConfigOverrides());
        settings.put("sluice.hooks.allowed-hosts", "127.0.0.1");
        settings.put(
                "sluice.hooks.secrets",
                "*:SLUICE_HOOK_SIGNING_KEY,*:SLUICE_HOOK_AIRFLOW_PASSWORD,Vault:SLUICE_HOOK_TOKEN");
        settings.put("SLUICE_HOOK_SIGNING_KEY", SIGNING_KEY);
        settings.put("SLUICE_HOOK_AIRFLOW_PASSWORD", AIRFLOW_PASSWORD);
        settings.put("SLUICE_HOOK_TOKEN", VAULT_TOKEN);
        return settings;
    }
}
