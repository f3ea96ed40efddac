package dev.sluice.model;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The API's "storage credential": a named role, which is assumed to vend each {@link StorageCredential}. */
public record RoleCredential(
        UUID id, Name name, @Nullable String comment, Role role, String owner, Stamp created, Stamp updated) {

    /** The server generates the external id, so that a user cannot use someone else's role just by naming it. */
    public record Definition(Name name, @Nullable String comment, RoleArn role) {
        public RoleCredential create(UUID id, UUID externalId, Stamp now) {
            return new RoleCredential(id, name, comment, new Role(role, externalId.toString()), now.by(), now, now);
        }
    }

    /** A null field stays as it is. An edit that changes nothing keeps the {@code updated} stamp. */
    public record Edit(
            @Nullable Name name,
            @Nullable String comment,
            @Nullable RoleArn role,
            @Nullable String owner) {
        public RoleCredential applyTo(RoleCredential current, Stamp now) {
            return edited(current, current.updated()).equals(current) ? current : edited(current, now);
        }

        private RoleCredential edited(RoleCredential current, Stamp now) {
            return new RoleCredential(
                    current.id(),
                    name == null ? current.name() : name,
                    comment == null ? current.comment() : comment,
                    role == null
                            ? current.role()
                            : new Role(role, current.role().externalId()),
                    owner == null ? current.owner() : owner,
                    current.created(),
                    now);
        }
    }
}
