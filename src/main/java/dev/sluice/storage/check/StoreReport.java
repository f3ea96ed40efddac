package dev.sluice.storage.check;

import dev.sluice.model.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a check found. It has passed if no step has failed. */
public record StoreReport(Location url, List<Step> steps) {
    public enum Actor {
        SERVER,
        /** The holder of a vended credential. */
        ENGINE
    }

    public enum Outcome {
        PASSED,
        FAILED,
        SKIPPED
    }

    /**
     * One thing that was tried.
     *
     * @param remedy what to grant or to set, in the store's own terms
     */
    public record Step(
            Actor actor,
            String name,
            Outcome outcome,
            @Nullable String problem,
            @Nullable String remedy) {}

    public boolean passed() {
        return steps.stream().noneMatch(step -> step.outcome() == Outcome.FAILED);
    }
}
