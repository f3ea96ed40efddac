package dev.sluice.model;

import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A catalog or a schema. */
public record Namespace(
        UUID id,
        Name name,
        @Nullable String comment,
        Map<String, String> properties,
        @Nullable Location storageRoot,
        String owner,
        Stamp created,
        Stamp updated) {

    public record Definition(
            Name name,
            @Nullable String comment,
            Map<String, String> properties,
            @Nullable Location storageRoot) {
        public Namespace create(UUID id, Stamp now) {
            return new Namespace(id, name, comment, properties, storageRoot, now.by(), now, now);
        }
    }

    /** A null field stays as it is. An edit that changes nothing keeps the {@code updated} stamp. */
    public record Edit(
            @Nullable Name name,
            @Nullable String comment,
            @Nullable Map<String, String> properties,
            @Nullable String owner) {
        public Namespace applyTo(Namespace current, Stamp now) {
            return edited(current, current.updated()).equals(current) ? current : edited(current, now);
        }

        private Namespace edited(Namespace current, Stamp now) {
            return new Namespace(
                    current.id(),
                    name == null ? current.name() : name,
                    comment == null ? current.comment() : comment,
                    properties == null ? current.properties() : properties,
                    current.storageRoot(),
                    owner == null ? current.owner() : owner,
                    current.created(),
                    now);
        }
    }
}
