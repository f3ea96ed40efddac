package dev.sluice.model;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the API calls a storage credential: a named role, from which temporary {@link StorageCredential}s are cut. */
public record RoleCredential(
        UUID id, Name name, @Nullable String comment, Role role, String owner, Stamp created, Stamp updated) {

    /** The server makes the external id, so that naming somebody else's role does not give the use of it. */
    public record Definition(Name name, @Nullable String comment, RoleArn role) {
        public RoleCredential create(UUID id, UUID externalId, Stamp now) {
            return new RoleCredential(id, name, comment, new Role(role, externalId.toString()), now.by(), now, now);
        }
    }

    /** An absent part stays as it is, and an edit that changes nothing leaves no stamp. */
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
