package dev.sluice.postgres.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.Namespace;
import dev.sluice.model.Stamp;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.Objects;
import java.util.UUID;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/** A catalog or a schema. An update writes only the columns that changed, so a new comment cannot undo a change of owner. */
@Entity
@DynamicUpdate
@Table(name = "namespaces")
class NamespaceRow {
    @Id
    UUID id;

    UUID parentId;

    String name;

    String nameKey;

    @Nullable
    String comment;

    String properties;

    @Nullable
    String storageRoot;

    String owner;

    String createdBy;

    long createdAt;

    String updatedBy;

    long updatedAt;

    long hooksRevision;

    void assign(Namespace namespace) {
        id = namespace.id();
        name = namespace.name().text();
        nameKey = namespace.name().key();
        comment = namespace.comment();
        properties = Json.write(namespace.properties());
        storageRoot = Objects.toString(namespace.storageRoot(), null);
        owner = namespace.owner();
        createdBy = namespace.created().by();
        createdAt = namespace.created().at();
        updatedBy = namespace.updated().by();
        updatedAt = namespace.updated().at();
    }

    Namespace toNamespace() {
        return new Namespace(
                id,
                new Name(name),
                comment,
                JsonValue.root(Json.read(properties, JsonNode.class)).textMap(),
                storageRoot == null ? null : Location.parseRoot(storageRoot),
                owner,
                new Stamp(createdBy, createdAt),
                new Stamp(updatedBy, updatedAt));
    }
}
