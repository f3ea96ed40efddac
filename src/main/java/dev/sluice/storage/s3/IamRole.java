package dev.sluice.storage.s3;

import dev.sluice.catalog.location.IdentityType;
import dev.sluice.catalog.upgrade.Upgrades;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.JsonValue;
import jakarta.inject.Singleton;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A role that the server assumes, on AWS or on an S3-compatible store. */
@Singleton
final class IamRole implements IdentityType {
    static final String TYPE = "aws_iam_role";
    private static final String ARN = "role_arn";

    static CloudIdentity of(RoleArn arn, @Nullable String externalId) {
        return new CloudIdentity(TYPE, Map.of(ARN, arn.text()), externalId);
    }

    static RoleArn arnOf(CloudIdentity role) {
        return new RoleArn(role.field(ARN));
    }

    @Override
    public String name() {
        return TYPE;
    }

    @Override
    public String scheme() {
        return S3Kind.SCHEME;
    }

    @Override
    public Map<String, String> parse(JsonValue identity) {
        return Map.of(ARN, identity.get(ARN).parsed(RoleArn::new).text());
    }

    @Override
    public boolean takesExternalId() {
        return true;
    }

    @Override
    public int since() {
        return Upgrades.RELEASE_0_1;
    }
}
