package dev.sluice.model;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The API's "storage credential": a named identity, from which the server derives each {@link StorageCredential}. */
public record NamedCredential(
        UUID id,
        Name name,
        @Nullable String comment,
        CloudIdentity identity,
        String owner,
        Stamp created,
        Stamp updated) {

    public record Definition(Name name, @Nullable String comment, CloudIdentity identity) {
        public NamedCredential create(UUID id, @Nullable String externalId, Stamp now) {
            return new NamedCredential(id, name, comment, identity.withExternalId(externalId), now.by(), now, now);
        }
    }

    /** A null field stays as it is. An edit that changes nothing keeps the {@code updated} stamp. */
    public record Edit(
            @Nullable Name name,
            @Nullable String comment,
            @Nullable CloudIdentity identity,
            @Nullable String owner) {
        public NamedCredential applyTo(NamedCredential current, Stamp now) {
            return edited(current, current.updated()).equals(current) ? current : edited(current, now);
        }

        private NamedCredential edited(NamedCredential current, Stamp now) {
            return new NamedCredential(
                    current.id(),
                    name == null ? current.name() : name,
                    comment == null ? current.comment() : comment,
                    identity == null
                            ? current.identity()
                            : identity.withExternalId(current.identity().externalId()),
                    owner == null ? current.owner() : owner,
                    current.created(),
                    now);
        }
    }
}
