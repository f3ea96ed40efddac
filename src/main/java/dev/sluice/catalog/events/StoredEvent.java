package dev.sluice.catalog.events;

import dev.sluice.catalog.Redaction;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event as a listing shows it. Times are the database's.
 *
 * @param count how often it happened, from its position's time to {@code lastAt}
 */
public record StoredEvent(
        Position position, Event event, @Nullable String requestId, long count, long lastAt) {
    /** A place in the listing, which runs from the newest event back. No two events share one. */
    public record Position(long at, long sequence, UUID objectId) {
        public static final Position START = new Position(Long.MAX_VALUE, 0, new UUID(0, 0));

        /** The inverse of {@link #toString}. Fails with an IllegalArgumentException. */
        public static Position parse(String text) {
            String[] parts = text.split("_", -1);
            if (parts.length != 3) {
                throw new IllegalArgumentException(text);
            }
            return new Position(Long.parseLong(parts[0]), Long.parseLong(parts[1]), UUID.fromString(parts[2]));
        }

        @Override
        public String toString() {
            return at + "_" + sequence + "_" + objectId;
        }
    }

    /** A denial's reason comes from the authorizer, which knows only names, and a mere request's says nothing of a table. */
    StoredEvent redacted(Redaction redaction) {
        String reason = event.reason();
        return reason == null || event.outcome() == EventOutcome.DENIED || event.type() == EventType.REQUEST
                ? this
                : new StoredEvent(
                        position, event.ended(event.outcome(), redaction.message(reason)), requestId, count, lastAt);
    }
}
