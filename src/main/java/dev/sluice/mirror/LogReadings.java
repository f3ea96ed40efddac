package dev.sluice.mirror;

import dev.sluice.access.Permit;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The port that remembers each external table's last {@link LogReading}, for as long as the table exists. */
public interface LogReadings {
    Optional<LogReading> last(Permit<?> permit);

    void record(Permit<?> permit, LogReading reading, Duration untilNext);

    /** Up to {@code limit} tables whose next reading is due. Each is due again after {@code retry}, unless it is read first. */
    List<UUID> takeDue(int limit, Duration retry);

    /** External Delta tables that have no reading yet. */
    List<UUID> neverRead(int limit);
}
