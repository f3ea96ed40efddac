package dev.sluice.access;

import dev.sluice.access.Securable.Kind;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A line of the privilege table, as its ways in: each is a set of facts that together suffice. */
record Need(Set<Set<Fact>> ways) {
    sealed interface Fact {}

    enum Is implements Fact {
        ADMINISTRATOR,
        /** The one who staged the table. */
        CREATOR,
        /** The principal that the action names. */
        SELF
    }

    record Owns(Kind kind) implements Fact {}

    record Holds(Privilege privilege, Kind kind) implements Fact {}

    static final Need NOTHING = new Need(Set.of(Set.of()));
    static final Need IMPOSSIBLE = new Need(Set.of());

    static Need is(Fact fact) {
        return new Need(Set.of(Set.of(fact)));
    }

    /** Ownership of any one of these. */
    static Need owner(Kind... kinds) {
        return Stream.of(kinds).map(kind -> is(new Owns(kind))).reduce(IMPOSSIBLE, Need::or);
    }

    /** A grant on any one of these. */
    static Need grant(Privilege privilege, Kind... kinds) {
        return Stream.of(kinds).map(kind -> is(new Holds(privilege, kind))).reduce(IMPOSSIBLE, Need::or);
    }

    Need or(Need other) {
        return new Need(minimal(Stream.concat(ways.stream(), other.ways.stream())));
    }

    Need and(Need other) {
        return new Need(minimal(ways.stream().flatMap(way -> other.ways.stream().map(more -> union(way, more)))));
    }

    /** The smallest sets of facts whose absence closes every way in. */
    Set<Set<Fact>> blocks() {
        return ways.stream()
                .map(way -> way.stream().map(Need::is).reduce(IMPOSSIBLE, Need::or))
                .reduce(NOTHING, Need::and)
                .ways();
    }

    private static Set<Fact> union(Set<Fact> first, Set<Fact> second) {
        return Stream.concat(first.stream(), second.stream()).collect(Collectors.toSet());
    }

    private static Set<Set<Fact>> minimal(Stream<Set<Fact>> sets) {
        Set<Set<Fact>> all = sets.collect(Collectors.toSet());
        return all.stream()
                .filter(set -> all.stream().noneMatch(other -> other.size() < set.size() && set.containsAll(other)))
                .collect(Collectors.toSet());
    }
}
