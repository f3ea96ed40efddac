package dev.sluice.model;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Whom the server acts as in a cloud, such as a role or a service account. It holds no secret.
 *
 * @param type the field of a storage credential that names such an identity
 * @param externalId shown to the cloud, which can require it before it lets the server act as this identity
 */
public record CloudIdentity(
        String type, Map<String, String> fields, @Nullable String externalId) {
    /** The identity that a store's settings, or the server's environment, sign in as. */
    public static final CloudIdentity SERVER = new CloudIdentity("server", Map.of(), null);

    public CloudIdentity {
        fields = Collections.unmodifiableMap(new TreeMap<>(fields));
    }

    public String field(String name) {
        return Objects.requireNonNull(fields.get(name), name);
    }

    public CloudIdentity withExternalId(@Nullable String id) {
        return new CloudIdentity(type, fields, id);
    }
}
