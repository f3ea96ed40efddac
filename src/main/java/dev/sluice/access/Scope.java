package dev.sluice.access;

import dev.sluice.access.Securable.Kind;
import dev.sluice.model.TableState;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot of everything a decision needs: the caller, as much of the target as exists, and the caller's grants on it.
 *
 * @param securables at most one of a kind; the metastore is implied
 * @param hooksRevision takes a new value at every change to the catalog's hook files; 0 if it has never had any
 */
public record Scope(
        Principal principal,
        Set<Grant> grants,
        List<Securable> securables,
        @Nullable TableState table,
        long hooksRevision) {

    /** A scope in which no hooks are in force. */
    public Scope(Principal principal, Set<Grant> grants, List<Securable> securables, @Nullable TableState table) {
        this(principal, grants, securables, table, 0);
    }

    public Optional<Securable> find(Kind kind) {
        if (kind == Kind.METASTORE) {
            return Optional.of(Securable.METASTORE);
        }
        for (Securable securable : securables) {
            if (securable.kind() == kind) {
                return Optional.of(securable);
            }
        }
        return Optional.empty();
    }

    public Securable get(Kind kind) {
        return find(kind).orElseThrow();
    }

    /** The innermost object: the target itself, once the gate has admitted the action. */
    public Securable leaf() {
        return securables.isEmpty() ? Securable.METASTORE : securables.get(securables.size() - 1);
    }

    /** The dotted name of an object, spelled as it is stored. */
    public String fullName(Kind kind) {
        return kind.lineage().stream()
                .flatMap(level -> find(level).stream())
                .map(Securable::name)
                .collect(Collectors.joining("."));
    }

    /** The scope of a child of the innermost object. */
    public Scope child(Securable child, @Nullable TableState childTable, Set<Grant> childGrants) {
        Set<Grant> allGrants = new HashSet<>(grants);
        allGrants.addAll(childGrants);
        return new Scope(
                principal,
                allGrants,
                Stream.concat(securables.stream(), Stream.of(child)).toList(),
                childTable,
                hooksRevision);
    }

    public Scope withGrants(Collection<Grant> more) {
        Set<Grant> all = new HashSet<>(grants);
        all.addAll(more);
        return new Scope(principal, all, securables, table, hooksRevision);
    }

    boolean owns(Kind kind) {
        return find(kind).filter(principal::owns).isPresent();
    }

    boolean holds(Privilege privilege, Kind kind) {
        for (Kind level : kind.lineage()) {
            Securable securable = find(level).orElse(null);
            if (securable != null && grants.contains(new Grant(securable.id(), privilege))) {
                return true;
            }
        }
        return false;
    }
}
