package dev.sluice.rest.delta;

import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.rest.KebabCase;
import java.util.List;
import java.util.Map;

@KebabCase
public record CredentialsReply(List<Credential> storageCredentials) {
    @KebabCase
    record Credential(String prefix, StorageOperation operation, long expirationTimeMs, Map<String, String> config) {}

    static CredentialsReply of(StorageCredential credential) {
        return new CredentialsReply(List.of(new Credential(
                credential.location().prefix(),
                credential.operation(),
                credential.expiry().toEpochMilli(),
                credential.config())));
    }
}
