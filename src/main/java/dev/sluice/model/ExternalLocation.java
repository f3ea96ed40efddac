package dev.sluice.model;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A place in storage that takes grants, and the credential that reaches it. Only one on S3 needs a credential. */
public record ExternalLocation(
        UUID id,
        Name name,
        @Nullable String comment,
        Location url,
        @Nullable CredentialRef credential,
        String owner,
        Stamp created,
        Stamp updated) {

    public record CredentialRef(UUID id, String name) {}

    public @Nullable String credentialName() {
        return credential == null ? null : credential.name();
    }

    public ExternalLocation boundTo(Location newUrl, @Nullable CredentialRef newCredential) {
        return new ExternalLocation(id, name, comment, newUrl, newCredential, owner, created, updated);
    }

    public ExternalLocation updatedAt(Stamp now) {
        return new ExternalLocation(id, name, comment, url, credential, owner, created, now);
    }

    public record Definition(
            Name name,
            @Nullable String comment,
            Location url,
            @Nullable String credentialName) {
        public ExternalLocation create(UUID id, @Nullable CredentialRef credential, Stamp now) {
            return new ExternalLocation(id, name, comment, url, credential, now.by(), now, now);
        }
    }

    /** An absent part stays as it is, and an edit that changes nothing leaves no stamp. */
    public record Edit(
            @Nullable Name name,
            @Nullable String comment,
            @Nullable Location url,
            @Nullable String credentialName,
            @Nullable String owner) {

        /** Leaves out the URL and the credential, which need a decision of their own. */
        public ExternalLocation applyTo(ExternalLocation current, Stamp now) {
            return edited(current, current.updated()).equals(current) ? current : edited(current, now);
        }

        private ExternalLocation edited(ExternalLocation current, Stamp now) {
            return new ExternalLocation(
                    current.id(),
                    name == null ? current.name() : name,
                    comment == null ? current.comment() : comment,
                    current.url(),
                    current.credential(),
                    owner == null ? current.owner() : owner,
                    current.created(),
                    now);
        }
    }
}
