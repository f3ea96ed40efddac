package dev.sluice.model;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A storage path that can be granted on, with the credential for it. Only a path in a cloud needs a credential. */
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

    /** A null field stays as it is. An edit that changes nothing keeps the {@code updated} stamp. */
    public record Edit(
            @Nullable Name name,
            @Nullable String comment,
            @Nullable Location url,
            @Nullable String credentialName,
            @Nullable String owner) {

        /** Does not apply the URL and the credential, which are authorized separately. */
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
