package dev.sluice.rest;

import static dev.sluice.testing.Refusals.assertRefused;

import dev.sluice.catalog.TableEvent;
import dev.sluice.catalog.TableObserver;
import dev.sluice.model.Task;
import dev.sluice.testing.Api;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Singleton;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OutOfMemoryTest {
    private static final String NAME = "runs_out_of_memory";

    @Singleton
    static class Exhausted implements TableObserver {
        @Override
        public List<Task> beforeStoring(TableEvent event) {
            if (event.table().name().text().equals(NAME)) {
                throw new IllegalStateException(new OutOfMemoryError("Java heap space"));
            }
            return List.of();
        }
    }

    @Test
    void theReplyNamesTheCause() {
        assertRefused(
                Api.local().newSchema().stage(NAME).tryCreate(),
                500,
                "InternalServerErrorException",
                "ran out of memory");
    }
}
