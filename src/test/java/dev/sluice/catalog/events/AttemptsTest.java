package dev.sluice.catalog.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.access.Action;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AttemptsTest {
    @Test
    void everyActionThatIsNoReadHasItsTypeOfEvent() {
        assertThat(Stream.of(Action.class.getPermittedSubclasses()).flatMap(AttemptsTest::records))
                .filteredOn(action -> !Action.Read.class.isAssignableFrom(action))
                .containsExactlyInAnyOrderElementsOf(Attempts.TYPES.keySet());
    }

    private static Stream<Class<?>> records(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(AttemptsTest::records)
                : Stream.of(type);
    }
}
