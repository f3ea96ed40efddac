package dev.sluice.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.access.Need.Fact;
import dev.sluice.access.PrivilegeTable.Line;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PrivilegeMatrixTest {
    private static final String TABLE = "dev.sluice.access.PrivilegeTable#lines";

    private final Authorizer authorizer = new GrantAuthorizer();

    @Test
    void everyActionHasALine() {
        Set<Class<?>> listed = PrivilegeTable.lines().stream()
                .map(line -> line.action().getClass())
                .collect(Collectors.toSet());
        assertThat(records(Action.class).filter(action -> !listed.contains(action)))
                .as(
                        "Actions without a line. In PrivilegeTable, call add(the objects that exist, what a caller needs, an"
                                + " instance of the action), and put the same line in docs/security.md")
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource(TABLE)
    void eachWayInSuffices(Line line) {
        assertThat(line.action().target().missingFrom(line.world().scope(Set.of(), false)))
                .as("what the world of %s lacks", line)
                .isEmpty();
        for (Set<Fact> way : line.need().ways()) {
            assertThat(decisions(line, way)).as("%s, given only %s", line, way).containsOnly(Decision.ALLOW);
        }
    }

    @ParameterizedTest
    @MethodSource(TABLE)
    void everythingElseTogetherDoesNot(Line line) {
        for (Set<Fact> block : line.need().blocks()) {
            Set<Fact> rest = line.world().allFacts();
            rest.removeAll(block);
            assertThat(decisions(line, rest))
                    .as("%s, given everything but %s", line, block)
                    .doesNotContain(Decision.ALLOW);
        }
    }

    private List<Decision> decisions(Line line, Set<Fact> facts) {
        return Stream.of(false, true)
                .map(throughGroup ->
                        authorizer.decide(line.action(), line.world().scope(facts, throughGroup)))
                .toList();
    }

    private static Stream<Class<?>> records(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(PrivilegeMatrixTest::records)
                : Stream.of(type);
    }
}
