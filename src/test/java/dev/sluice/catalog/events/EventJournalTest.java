package dev.sluice.catalog.events;

import static dev.sluice.testing.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.access.DiscoveryAction.ReadEvents;
import dev.sluice.access.Permit;
import dev.sluice.model.ErrorKind;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventJournalTest {
    private final Map<UUID, Tally> rows = new LinkedHashMap<>();
    private long now = Duration.ofDays(20_000).toMillis();
    private boolean isDown;

    private final EventJournal journal = new EventJournal(new Rows(), new SteppedClock());

    @Test
    void aFloodTakesFewRowsAndIsCountedInFull() {
        IntStream.range(0, 50_000).forEach(name -> journal.note(denial("prober", name)));
        journal.note(denial("bystander", 0));
        journal.flush();

        assertThat(rows).hasSize(EventJournal.HOURLY_PER_PRINCIPAL + 2);
        assertThat(rows.values().stream().mapToLong(Tally::count).sum()).isEqualTo(50_001);
        assertThat(rows.values()).map(Tally::event).contains(denial("bystander", 0));
    }

    @Test
    void manyPrincipalsShareALimitUntilTheNextHour() {
        IntStream.range(0, 5000).forEach(name -> journal.note(denial("prober" + name % 50, name)));
        journal.flush();
        assertThat(rows).hasSize(EventJournal.HOURLY_IN_ALL + 50);

        now += Duration.ofHours(1).toMillis();
        journal.note(denial("prober1", -1));
        journal.flush();
        assertThat(rows.values()).map(Tally::event).contains(denial("prober1", -1));
    }

    @Test
    void whatSucceedsIsRationedApartAndLeavesRoomForDenials() {
        IntStream.range(0, 5000)
                .forEach(name -> journal.note(denial("user" + name % 50, name).ended(EventOutcome.SUCCEEDED, null)));
        journal.note(denial("prober", 0));
        journal.flush();

        assertThat(rows.values())
                .map(Tally::event)
                .hasSize(EventJournal.HOURLY_IN_ALL + 51)
                .contains(denial("prober", 0));
    }

    @Test
    void repeatsShareARowForFiveMinutesAndSurviveAnOutage() {
        journal.note(denial("job", 0));
        isDown = true;
        assertFails(ErrorKind.UNAVAILABLE, journal::flush);
        for (int minute = 1; minute <= 6; minute++) {
            now += 60_000;
            journal.note(denial("job", 0));
        }
        isDown = false;
        journal.flush();

        assertThat(rows.values()).map(Tally::count).containsExactly(5L, 2L);
    }

    private static Event denial(String principal, int name) {
        return Event.of(EventType.REQUEST, principal, EventObject.named(EventObject.Type.TABLE, "t" + name))
                .ended(EventOutcome.DENIED, "No.");
    }

    private final class Rows implements EventStore {
        @Override
        public List<StoredEvent> list(
                Permit<ReadEvents> permit, EventFilter filter, boolean byName, StoredEvent.Position after, int limit) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void save(List<Tally> tallies) {
            if (isDown) {
                throw ErrorKind.UNAVAILABLE.error("Down.");
            }
            tallies.forEach(tally -> rows.put(tally.id(), tally));
        }

        @Override
        public boolean prune() {
            throw new UnsupportedOperationException();
        }
    }

    private final class SteppedClock extends Clock {
        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Instant instant() {
            return Instant.ofEpochMilli(now);
        }
    }
}
