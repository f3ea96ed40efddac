package dev.sluice.access;

import dev.sluice.access.Need.Fact;
import dev.sluice.access.Need.Holds;
import dev.sluice.access.Need.Is;
import dev.sluice.access.Need.Owns;
import dev.sluice.access.Securable.Kind;
import dev.sluice.model.Location;
import dev.sluice.model.LogState;
import dev.sluice.model.Name;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.model.TableStorage;
import dev.sluice.model.TableType;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The objects that exist when an action is decided. The table, if there is one, has this status. */
record World(TableStatus status, List<Kind> kinds) {
    static final String SELF = "the named principal";

    private static final String GROUP = "a group of the caller's";
    private static final String OTHER = "someone else";

    static World of(Kind... kinds) {
        return new World(TableStatus.ACTIVE, List.of(kinds));
    }

    World with(TableStatus other) {
        return new World(other, kinds);
    }

    /** Everything that could be true of a caller, down to grants that the API would refuse to make. */
    Set<Fact> allFacts() {
        Set<Fact> facts = new HashSet<>(List.of(Is.values()));
        kinds.forEach(kind -> facts.add(new Owns(kind)));
        Stream.concat(Stream.of(Kind.METASTORE), kinds.stream())
                .forEach(kind ->
                        Stream.of(Privilege.values()).forEach(privilege -> facts.add(new Holds(privilege, kind))));
        return facts;
    }

    Scope scope(Set<Fact> facts, boolean ownsThroughGroup) {
        String name = facts.contains(Is.SELF) ? SELF : "the caller";
        String owner = ownsThroughGroup ? GROUP : name;
        Principal.Role role = facts.contains(Is.ADMINISTRATOR) ? Principal.Role.ADMINISTRATOR : Principal.Role.USER;
        List<Securable> securables = kinds.stream()
                .map(kind -> new Securable(kind, id(kind), "x", facts.contains(new Owns(kind)) ? owner : OTHER))
                .toList();
        Set<Grant> grants = facts.stream()
                .flatMap(fact -> fact instanceof Holds holds
                        ? Stream.of(new Grant(id(holds.kind()), holds.privilege()))
                        : Stream.empty())
                .collect(Collectors.toSet());
        TableState table = kinds.contains(Kind.TABLE)
                ? table(facts.contains(new Owns(Kind.TABLE)) ? owner : OTHER, facts.contains(Is.CREATOR) ? name : OTHER)
                : null;
        return new Scope(new Principal(name, Set.of(GROUP), role), grants, securables, table);
    }

    private TableState table(String owner, String creator) {
        Stamp stamp = new Stamp(creator, 0);
        TableStorage storage = new TableStorage(TableType.MANAGED, TableStorage.DELTA, Location.parse("/data/x"), null);
        return new TableState(
                id(Kind.TABLE),
                status,
                new Name("x"),
                owner,
                storage,
                TableMetadata.EMPTY,
                LogState.EMPTY,
                0,
                0,
                stamp,
                stamp);
    }

    private static UUID id(Kind kind) {
        return kind == Kind.METASTORE
                ? Securable.METASTORE.id()
                : UUID.nameUUIDFromBytes(kind.name().getBytes(StandardCharsets.UTF_8));
    }
}
