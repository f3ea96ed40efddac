package dev.sluice.postgres.location;

import dev.sluice.model.CloudIdentity;
import dev.sluice.model.Name;
import dev.sluice.model.NamedCredential;
import dev.sluice.postgres.sql.SecurableRow;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "storage_credentials")
class CredentialRow extends SecurableRow {
    @Nullable
    String roleArn;

    @Nullable
    String identityType;

    @Nullable
    String identityFields;

    @Nullable
    String externalId;

    CredentialRow assign(NamedCredential from) {
        assign(from.id(), from.name(), from.comment(), from.owner(), from.created(), from.updated());
        IdentityColumns identity = IdentityColumns.of(from.identity());
        roleArn = identity.roleArn();
        identityType = identity.type();
        identityFields = identity.fields();
        externalId = identity.externalId();
        return this;
    }

    NamedCredential toCredential() {
        CloudIdentity identity = new IdentityColumns(roleArn, identityType, identityFields, externalId)
                .toIdentity()
                .orElseThrow();
        return new NamedCredential(id, new Name(name), comment, identity, owner, created(), updated());
    }
}
