package dev.sluice.postgres.location;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A credential's identity as it is stored. An IAM role has a column of its own, where release 0.1.0 reads it. */
record IdentityColumns(
        @Nullable String roleArn,
        @Nullable String type,
        @Nullable String fields,
        @Nullable String externalId) {
    private static final String ROLE = "aws_iam_role";
    private static final String ROLE_ARN = "role_arn";

    static IdentityColumns of(CloudIdentity identity) {
        return identity.type().equals(ROLE)
                ? new IdentityColumns(identity.field(ROLE_ARN), null, null, identity.externalId())
                : new IdentityColumns(null, identity.type(), Json.write(identity.fields()), identity.externalId());
    }

    /** Nothing if all columns are null, as after an outer join. */
    Optional<CloudIdentity> toIdentity() {
        if (roleArn != null) {
            return Optional.of(new CloudIdentity(ROLE, Map.of(ROLE_ARN, roleArn), externalId));
        }
        return type == null || fields == null
                ? Optional.empty()
                : Optional.of(new CloudIdentity(
                        type, JsonValue.root(Json.read(fields, JsonNode.class)).textMap(), externalId));
    }
}
