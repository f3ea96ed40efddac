package dev.sluice.rest.classic;

import dev.sluice.model.StorageCredential;
import dev.sluice.rest.SnakeCase;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A credential with at most one cloud's secrets: local disk has none. */
@SnakeCase
public record TemporaryCredentials(
        @Nullable Map<String, String> awsTempCredentials,
        @Nullable Map<String, String> azureUserDelegationSas,
        @Nullable Map<String, String> gcpOauthToken,
        long expirationTime,
        String url) {

    static TemporaryCredentials of(StorageCredential credential) {
        return new TemporaryCredentials(
                renamed(
                        credential,
                        Map.of(
                                "s3.access-key-id",
                                "access_key_id",
                                "s3.secret-access-key",
                                "secret_access_key",
                                "s3.session-token",
                                "session_token")),
                renamed(credential, Map.of("azure.sas-token", "sas_token")),
                renamed(credential, Map.of("gcs.oauth-token", "oauth_token")),
                credential.expiry().toEpochMilli(),
                credential.location().toString());
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return "credentials for " + url;
    }

    private static @Nullable Map<String, String> renamed(StorageCredential credential, Map<String, String> names) {
        Map<String, String> fields = new TreeMap<>();
        credential.config().forEach((key, value) -> {
            String name = names.get(key);
            if (name != null) {
                fields.put(name, value);
            }
        });
        return fields.isEmpty() ? null : fields;
    }
}
