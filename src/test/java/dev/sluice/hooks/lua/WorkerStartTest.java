package dev.sluice.hooks.lua;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The log shows only a failure's innermost cause, so that must be the one that explains it. */
class WorkerStartTest {
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    @AfterEach
    void stopTimer() {
        timer.shutdownNow();
    }

    @Test
    void aWorkerThatEndsAtOnceIsReportedWithItsStatus() {
        assertThatThrownBy(() -> start("exit 3"))
                .hasMessageContaining("Lua worker ended with status 3")
                .hasNoCause();
    }

    @Test
    void aWorkerThatPrintsToItsChannelIsReported() {
        assertThatThrownBy(() -> start("echo a warning; exec sleep 10"))
                .hasMessageContaining("other than its greeting")
                .hasNoCause();
    }

    private void start(String script) throws Exception {
        Worker.start(scratch -> new ProcessBuilder("/bin/sh", "-c", script), timer);
    }
}
