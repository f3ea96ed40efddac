package dev.sluice.rest.classic;

import dev.sluice.access.GrantAction.Change;
import dev.sluice.access.GrantAction.ChangeGrants;
import dev.sluice.access.Grantee;
import dev.sluice.access.Privilege;
import dev.sluice.access.Securable.Kind;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.identity.GrantStore.Assignments;
import dev.sluice.identity.Grants;
import dev.sluice.identity.review.GranteeWarnings;
import dev.sluice.model.JsonValue;
import dev.sluice.rest.SnakeCase;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and changes grants. As an extension of the classic API, it also reads and changes the owner. */
@Path(Routes.CLASSIC + "/permissions/{securable_type}/{full_name}")
public class PermissionsResource {
    /** A grant of ALL PRIVILEGES leaves these out. A revocation takes them too. */
    private static final Set<Privilege> ONLY_BY_NAME = Set.of(Privilege.MANAGE, Privilege.AUDIT);

    @SnakeCase
    public record Permissions(String owner, List<Assignment> privilegeAssignments) {
        static Permissions of(Assignments assignments, PermissionParams request) {
            return new Permissions(
                    assignments.owner(),
                    assignments.byGrantee().entrySet().stream()
                            .map(entry -> new Assignment(
                                    entry.getKey(),
                                    entry.getValue().stream()
                                            .map(request::spelt)
                                            .toList()))
                            .toList());
        }
    }

    record Assignment(String principal, List<String> privileges) {}

    private record Named(boolean all, List<Privilege> privileges) {
        static Named in(JsonValue list) {
            List<JsonValue> values = list.or(given -> given.list(value -> value), List.of());
            Predicate<JsonValue> isAll = value -> value.text().matches("(?i)ALL[ _]PRIVILEGES");
            return new Named(
                    values.stream().anyMatch(isAll),
                    values.stream()
                            .filter(isAll.negate())
                            .map(value -> value.parsed(Privilege::parse))
                            .toList());
        }
    }

    private final Grants grants;
    private final GranteeWarnings warnings;
    private final CurrentCaller caller;

    PermissionsResource(Grants grants, GranteeWarnings warnings, CurrentCaller caller) {
        this.grants = grants;
        this.warnings = warnings;
        this.caller = caller;
    }

    @GET
    public Permissions get(@BeanParam PermissionParams object, @QueryParam("principal") @Nullable String principal) {
        return Permissions.of(grants.read(caller.get(), object.reading(principal)), object);
    }

    @PATCH
    public Warned<Permissions> update(@BeanParam PermissionParams object, JsonValue request) {
        Kind kind = object.kind();
        Grantee owner = request.get("owner").orNull(value -> value.parsed(Grantee::new));
        // Generated clients leave out an empty list. Any other body must have "changes", so that a misspelt revocation
        // fails.
        List<Change> changes = (owner != null || request.object().isEmpty())
                        && !request.get("changes").isPresent()
                ? List.of()
                : request.get("changes").list(change -> changes(change, kind)).stream()
                        .flatMap(List::stream)
                        .toList();
        Grants.Changed changed =
                grants.changeAndWarn(caller.get(), new ChangeGrants(object.target(), kind, changes, owner));
        Stream<Grantee> named =
                Stream.concat(changes.stream().filter(Change::granted).map(Change::grantee), Stream.ofNullable(owner));
        List<String> all = Stream.of(
                        warnings.about(named.map(Grantee::name).collect(Collectors.toSet())), changed.warnings())
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .toList();
        return new Warned<>(Permissions.of(changed.assignments(), object), all.isEmpty() ? null : all);
    }

    /** ALL PRIVILEGES is stored as its parts. It comes first, so that a privilege that is named beside it is the exception. */
    private static List<Change> changes(JsonValue change, Kind kind) {
        Grantee grantee = change.get("principal").parsed(Grantee::new);
        if (!change.get("add").isPresent() && !change.get("remove").isPresent()) {
            throw change.invalid("must hold add or remove");
        }
        Named added = Named.in(change.get("add"));
        Named removed = Named.in(change.get("remove"));
        if ((added.all() && removed.all()) || !Collections.disjoint(added.privileges(), removed.privileges())) {
            throw change.invalid("both adds and removes one privilege");
        }
        List<Change> changes = new ArrayList<>();
        Privilege.grantableOn(kind).stream()
                .filter(privilege -> removed.all() || (added.all() && !ONLY_BY_NAME.contains(privilege)))
                .forEach(privilege -> changes.add(new Change(grantee, privilege, added.all())));
        added.privileges().forEach(privilege -> changes.add(new Change(grantee, privilege, true)));
        removed.privileges().forEach(privilege -> changes.add(new Change(grantee, privilege, false)));
        return changes;
    }
}
