package dev.sluice.tasks;

import io.quarkus.arc.All;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

/** Runs every {@link Chore} at its period. */
@Singleton
final class Chores {
    private final Timers timers = new Timers("chore", 2);

    private final List<Chore> chores;

    Chores(@All List<Chore> chores) {
        this.chores = chores;
    }

    void start(@Observes StartupEvent event) {
        chores.forEach(chore -> timers.every(chore.period(), chore.getClass().getSimpleName(), chore::run));
    }

    void stop(@Observes ShutdownEvent event) {
        timers.stop();
    }
}
