package dev.sluice.postgres.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DoorkeeperTest {
    private final Doorkeeper door = new Doorkeeper(100);

    @Test
    void aCacheWithRoomTakesEveryKey() {
        assertThat(IntStream.rangeClosed(1, 1_000)).allMatch(door::admits);
    }

    @Test
    void aFullOneTakesOnlyThoseThatComeAgainSoon() {
        door.overflowed();

        assertThat(IntStream.rangeClosed(1, 1_000)).noneMatch(door::admits);
        assertThat(door.admits(1_000)).isTrue();
        assertThat(door.admits(1)).isFalse();
    }
}
