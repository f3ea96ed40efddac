package dev.sluice.rest.classic;

import dev.sluice.access.GrantAction.Change;
import dev.sluice.access.GrantAction.ChangeGrants;
import dev.sluice.access.GrantAction.ReadGrants;
import dev.sluice.access.Grantee;
import dev.sluice.access.Privilege;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.identity.GrantStore.Assignments;
import dev.sluice.identity.Grants;
import dev.sluice.model.CatalogException;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Text;
import dev.sluice.rest.Query;
import dev.sluice.rest.SnakeCase;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and changes grants. As an extension of the classic API, it also reads and changes the owner. */
@Path(Routes.CLASSIC + "/permissions/{securable_type}/{full_name}")
public class PermissionsResource {
    @SnakeCase
    public record Permissions(String owner, List<Assignment> privilegeAssignments) {
        static Permissions of(Assignments assignments) {
            return new Permissions(
                    assignments.owner(),
                    assignments.byGrantee().entrySet().stream()
                            .map(entry -> new Assignment(
                                    entry.getKey(),
                                    entry.getValue().stream()
                                            .map(Privilege::label)
                                            .toList()))
                            .toList());
        }
    }

    record Assignment(String principal, List<String> privileges) {}

    private record Named(Kind kind, Target target) {}

    private final Grants grants;
    private final CurrentCaller caller;

    PermissionsResource(Grants grants, CurrentCaller caller) {
        this.grants = grants;
        this.caller = caller;
    }

    @GET
    public Permissions get(
            @PathParam("securable_type") String type,
            @PathParam("full_name") String name,
            @QueryParam("principal") @Nullable String principal) {
        Named object = named(type, name);
        Grantee only = Query.optional(principal).map(Grantee::new).orElse(null);
        return Permissions.of(grants.read(caller.get(), new ReadGrants(object.target(), object.kind(), only)));
    }

    @PATCH
    public Permissions update(
            @PathParam("securable_type") String type, @PathParam("full_name") String name, JsonValue request) {
        Named object = named(type, name);
        Grantee owner = request.get("owner").orNull(value -> value.parsed(Grantee::new));
        // Generated clients leave out an empty list. Any other body must have "changes", so that a misspelt revocation
        // fails.
        List<Change> changes = (owner != null || request.object().isEmpty())
                        && !request.get("changes").isPresent()
                ? List.of()
                : request.get("changes").list(PermissionsResource::changes).stream()
                        .flatMap(List::stream)
                        .toList();
        return Permissions.of(
                grants.change(caller.get(), new ChangeGrants(object.target(), object.kind(), changes, owner)));
    }

    private static Named named(String type, String name) {
        return switch (type.toLowerCase(Locale.ROOT)) {
            case "metastore" -> new Named(Kind.METASTORE, Target.METASTORE);
            case "catalog" -> new Named(Kind.CATALOG, new Target.CatalogName(name));
            case "schema" -> new Named(Kind.SCHEMA, FullNames.schema(name));
            case "table" -> new Named(Kind.TABLE, FullNames.table(name));
            case "external_location" -> new Named(Kind.EXTERNAL_LOCATION, new Target.ExternalLocationName(name));
            case "credential" -> new Named(Kind.STORAGE_CREDENTIAL, new Target.CredentialName(name));
            default ->
                throw CatalogException.invalid(
                        "securable_type must be metastore, catalog, schema, table, external_location or credential, but is "
                                + Text.quote(type) + ".");
        };
    }

    private static List<Change> changes(JsonValue change) {
        Grantee grantee = change.get("principal").parsed(Grantee::new);
        if (!change.get("add").isPresent() && !change.get("remove").isPresent()) {
            throw change.invalid("must hold add or remove");
        }
        List<Privilege> added = privileges(change.get("add"));
        List<Privilege> removed = privileges(change.get("remove"));
        if (!Collections.disjoint(added, removed)) {
            throw change.invalid("both adds and removes one privilege");
        }
        return Stream.concat(
                        added.stream().map(privilege -> new Change(grantee, privilege, true)),
                        removed.stream().map(privilege -> new Change(grantee, privilege, false)))
                .toList();
    }

    private static List<Privilege> privileges(JsonValue list) {
        return list.isPresent() ? list.list(value -> value.parsed(Privilege::parse)) : List.of();
    }
}
