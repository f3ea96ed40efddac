package dev.sluice.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The grants on one object, of a type as the classic API names it. */
public record Permissions(Api api, String type, String name) {
    public static Permissions on(Api api, FullName object) {
        return new Permissions(api, object.kind(), object.toString());
    }

    public JsonNode direct() {
        return api.get(Route.CLASSIC.child("permissions", type, name));
    }

    /** Lists the effective privileges of one principal and its groups, or of everyone. */
    public Route effective(@Nullable String principal) {
        return Route.CLASSIC.child("effective-permissions", type, name).with("principal", principal);
    }

    /** What the server would warn of if this name were given something. */
    public Optional<String> doubtAbout(String grantee) {
        return Optional.ofNullable(
                api.get(effective(grantee)).path("warnings").path(0).textValue());
    }

    /** The operation is {@code add} or {@code remove}. */
    public JsonNode change(String grantee, String operation, Collection<String> privileges) {
        ObjectNode request = Bodies.object();
        request.putArray("changes").addObject().put("principal", grantee).set(operation, Bodies.texts(privileges));
        return api.patch(Route.CLASSIC.child("permissions", type, name), request);
    }

    public JsonNode giveTo(String owner) {
        return api.patch(
                Route.CLASSIC.child("permissions", type, name), Bodies.object().put("owner", owner));
    }

    /** As the API spells it, from such as {@code use-schema}. */
    public static String spelt(String privilege) {
        return privilege
                .strip()
                .replaceAll("[-_]", " ")
                .toUpperCase(Locale.ROOT)
                .replaceFirst("^ALL$", "ALL PRIVILEGES");
    }

    /** The privileges of one grantee in a reply that lists direct grants. */
    public static List<String> of(String grantee, JsonNode reply) {
        return reply.path("privilege_assignments")
                .valueStream()
                .filter(assignment -> assignment.path("principal").asText().equals(grantee))
                .flatMap(assignment -> Bodies.texts(assignment.path("privileges")).stream())
                .toList();
    }

    @Override
    public String toString() {
        return type.equals("metastore") ? "the metastore" : "the " + type.replace('_', ' ') + " " + name;
    }
}
