package dev.sluice.rest.classic;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sluice.access.Grantee;
import dev.sluice.catalog.location.IdentityTypes;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.JsonValue;
import dev.sluice.model.NamedCredential;
import dev.sluice.rest.SnakeCase;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A storage credential. The external id is not a secret: the role's owner must put it in the trust policy. */
@SnakeCase
public record CredentialInfo(
        UUID id,
        String name,
        String fullName,
        Purpose purpose,
        @JsonIgnore CloudIdentity identity,
        @Nullable String comment,
        @JsonUnwrapped Ownership ownership) {

    enum Purpose {
        STORAGE
    }

    /** The identity goes under the name of its type. */
    @JsonAnyGetter
    public Map<String, Map<String, String>> identityField() {
        Map<String, String> fields = new TreeMap<>(identity.fields());
        Optional.ofNullable(identity.externalId()).ifPresent(id -> fields.put("external_id", id));
        return Map.of(identity.type(), fields);
    }

    static CredentialInfo of(NamedCredential credential) {
        return new CredentialInfo(
                credential.id(),
                credential.name().text(),
                credential.name().text(),
                Purpose.STORAGE,
                credential.identity(),
                credential.comment(),
                Ownership.of(credential.owner(), credential.created(), credential.updated()));
    }

    static NamedCredential.Definition definition(JsonValue request, IdentityTypes types) {
        if (request.get("purpose").isPresent()) {
            request.get("purpose").constant(Purpose.class);
        }
        return new NamedCredential.Definition(
                request.get("name").name(), request.get("comment").orNull(JsonValue::text), types.requireIn(request));
    }

    static NamedCredential.Edit edit(JsonValue request, IdentityTypes types) {
        return new NamedCredential.Edit(
                request.get("new_name").orNull(JsonValue::name),
                request.get("comment").orNull(JsonValue::text),
                types.findIn(request).orElse(null),
                request.get("owner").orNull(owner -> owner.parsed(Grantee::new).name()));
    }
}
