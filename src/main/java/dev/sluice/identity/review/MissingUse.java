package dev.sluice.identity.review;

import dev.sluice.access.Authorizer.Question;
import dev.sluice.access.Gate;
import dev.sluice.access.Grant;
import dev.sluice.access.GrantAction.Change;
import dev.sluice.access.GrantAction.ChangeGrants;
import dev.sluice.access.GrantAction.ReadGrants;
import dev.sluice.access.Grantee;
import dev.sluice.access.Permit;
import dev.sluice.access.Privilege;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A grant on a table has no effect without USE on its parents, which is the commonest surprise. This warns of it. */
@Singleton
public record MissingUse(Gate gate, Directory directory) {
    private static final Set<Privilege> NEEDING_USE =
            Set.of(Privilege.SELECT, Privilege.MODIFY, Privilege.CREATE_TABLE);

    /** Each costs a statement. */
    private static final int MAX_GRANTEES = 20;

    /** A catalog or a schema on the way to the object, and the privilege that passes it. */
    private record Parent(Target target, Scope scope, Privilege use) {}

    /** Call it once the change is stored. */
    public List<String> warnings(Permit<ChangeGrants> permit) {
        List<Grantee> grantees = permit.action().changes().stream()
                .filter(change -> change.granted() && NEEDING_USE.contains(change.privilege()))
                .map(Change::grantee)
                .distinct()
                .limit(MAX_GRANTEES)
                .toList();
        if (grantees.isEmpty()) {
            return List.of();
        }
        Map<String, Set<Grant>> grants = directory.grants(permit);
        List<String> warnings = new ArrayList<>();
        for (Grantee grantee : grantees) {
            List<String> groups = directory.groupsOf(permit, grantee);
            parents(permit.scope())
                    .forEach(parent -> warning(parent, grantee, groups, grants).ifPresent(warnings::add));
        }
        return warnings;
    }

    /** A caller who may not read the parent's grants gets the same sentence whatever they are. */
    private Optional<String> warning(
            Parent parent, Grantee grantee, List<String> groups, Map<String, Set<Grant>> grants) {
        String need = "To use it, " + Text.quote(grantee) + " also needs "
                + parent.use().label() + " on " + parent.target();
        ReadGrants read = new ReadGrants(parent.target(), parent.scope().leaf().kind(), grantee);
        if (gate.visible(List.of(read), action -> new Question(action, parent.scope()))
                .isEmpty()) {
            return Optional.of(need + ", unless it has that already.");
        }
        Map<String, List<EffectiveGrant>> effective = EffectiveGrant.on(parent.scope(), grants);
        boolean isHeld = Stream.concat(Stream.of(grantee.name()), groups.stream())
                .flatMap(name -> effective.getOrDefault(name, List.of()).stream())
                .anyMatch(grant -> grant.privilege() == parent.use());
        return isHeld ? Optional.empty() : Optional.of(need + ".");
    }

    private static List<Parent> parents(Scope object) {
        Target.CatalogName catalog =
                new Target.CatalogName(object.get(Kind.CATALOG).name());
        List<Parent> parents =
                new ArrayList<>(List.of(new Parent(catalog, outermost(object, 1), Privilege.USE_CATALOG)));
        object.find(Kind.SCHEMA)
                .ifPresent(schema -> parents.add(
                        new Parent(catalog.schema(schema.name()), outermost(object, 2), Privilege.USE_SCHEMA)));
        return parents;
    }

    private static Scope outermost(Scope scope, int levels) {
        return new Scope(scope.principal(), scope.grants(), scope.securables().subList(0, levels), null);
    }
}
