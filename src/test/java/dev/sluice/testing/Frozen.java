package dev.sluice.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Processes that a test has started, held by SIGSTOP until {@link #close}. */
public final class Frozen implements AutoCloseable {
    private final List<Long> processIds;

    public Frozen(List<Long> processIds) {
        this.processIds = List.copyOf(processIds);
        signal("STOP");
    }

    @Override
    public void close() {
        signal("CONT");
    }

    private void signal(String name) {
        List<String> command = new ArrayList<>(List.of("sh", "-c", "kill -s \"$0\" \"$@\"", name));
        processIds.forEach(id -> command.add(id.toString()));
        try {
            new ProcessBuilder(command).start().onExit().join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
