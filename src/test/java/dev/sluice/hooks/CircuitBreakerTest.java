package dev.sluice.hooks;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.hooks.lua.Verdict;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CircuitBreakerTest {
    @Test
    void aSuspendedHookGetsOneTryEachMinute() {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        CircuitBreaker breaker = new CircuitBreaker(now::get);
        IntStream.range(0, 3)
                .forEach(strike -> breaker.record("hook", new Verdict(Verdict.Status.OUT_OF_TIME, "slow")));
        assertThatThrownBy(() -> breaker.requireClosed("hook")).hasMessageContaining("slow");

        now.set(Instant.EPOCH.plusSeconds(61));
        breaker.requireClosed("hook");
        assertThatThrownBy(() -> breaker.requireClosed("hook")).hasMessageContaining("slow");
        breaker.record("hook", new Verdict(Verdict.Status.PASSED, ""));
        assertThatCode(() -> breaker.requireClosed("hook")).doesNotThrowAnyException();
    }
}
