package dev.sluice.bench;

import dev.sluice.bench.Report.Round;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Measures a case in short rounds that alternate with its floor, because a shared machine's speed drifts. */
record Rounds(Options options, Driver driver, Optional<String> database, Report report) {
    Duration warmUp() {
        return Duration.ofSeconds(options.number("warm-up", 4));
    }

    void measure(String name, int connections, Driver.Operation operation) throws IOException {
        measure(name, connections, Optional.empty(), operation);
    }

    void measure(String name, Floor floor, Driver.Operation operation) throws IOException {
        measure(name, Floor.CONNECTIONS, database.map(uri -> floor), operation);
    }

    private void measure(String name, int connections, Optional<Floor> floor, Driver.Operation operation)
            throws IOException {
        if (!options.selects(name)) {
            return;
        }
        int seconds = options.positive("seconds", 2);
        List<Round> rounds = new ArrayList<>();
        try {
            driver.run(connections, warmUp(), operation);
            while (rounds.size() < options.positive("rounds", 5)) {
                Driver.Result result = driver.run(connections, Duration.ofSeconds(seconds), operation);
                rounds.add(new Round(
                        result,
                        floor.isPresent() ? floor.get().perSecond(database.orElseThrow(), seconds) : Double.NaN));
            }
            report.add(name, connections, rounds);
        } catch (Driver.Failure e) {
            report.failed(name, e.getMessage());
        }
    }
}
