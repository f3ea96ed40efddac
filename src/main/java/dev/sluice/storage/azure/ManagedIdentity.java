package dev.sluice.storage.azure;

import dev.sluice.catalog.location.IdentityType;
import dev.sluice.model.JsonValue;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.regex.Pattern;

/** A managed identity of the server's machine: a user-assigned one, or with an empty id the machine's own. */
@Singleton
final class ManagedIdentity implements IdentityType {
    static final String TYPE = "azure_managed_identity";
    static final String ID = "managed_identity_id";

    private static final Pattern RESOURCE_ID =
            Pattern.compile("(?i)/subscriptions/[\\w-]{36}/resourceGroups/[\\w.()-]{1,90}"
                    + "/providers/Microsoft\\.ManagedIdentity/userAssignedIdentities/[\\w-]{1,128}");

    static boolean isResourceId(String id) {
        return RESOURCE_ID.matcher(id).matches();
    }

    @Override
    public String name() {
        return TYPE;
    }

    @Override
    public String scheme() {
        return AzureKind.SCHEME;
    }

    @Override
    public Map<String, String> parse(JsonValue identity) {
        JsonValue field = identity.get(ID);
        String id = field.or(JsonValue::text, "");
        if (!id.isEmpty() && !isResourceId(id) && !id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
            throw field.invalid("must be the identity's client id or its resource id");
        }
        // A misspelt field, or Databricks' access connector, must not select the machine's own identity.
        if (!field.isPresent() && !identity.object().isEmpty()) {
            throw field.invalid("is required. Only an empty object, or an empty id, names the server's own identity");
        }
        return Map.of(ID, id);
    }
}
