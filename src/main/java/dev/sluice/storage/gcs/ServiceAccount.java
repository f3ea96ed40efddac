package dev.sluice.storage.gcs;

import dev.sluice.catalog.location.IdentityType;
import dev.sluice.model.CatalogException;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.util.Map;

/** A service account that the server impersonates. */
@Singleton
final class ServiceAccount implements IdentityType {
    static final String TYPE = "databricks_gcp_service_account";
    static final String EMAIL = "email";

    /** The address becomes part of a URL's path. */
    static CloudIdentity of(String email) {
        if (!email.matches("[a-z0-9][a-z0-9.-]{0,127}@[a-z0-9.-]{1,127}\\.gserviceaccount\\.com")) {
            throw CatalogException.invalid("The service account " + Text.quote(email)
                    + " must be an address such as name@project.iam.gserviceaccount.com.");
        }
        return new CloudIdentity(TYPE, Map.of(EMAIL, email), null);
    }

    @Override
    public String name() {
        return TYPE;
    }

    @Override
    public String scheme() {
        return GcsKind.SCHEME;
    }

    @Override
    public Map<String, String> parse(JsonValue identity) {
        return identity.get(EMAIL).parsed(ServiceAccount::of).fields();
    }
}
