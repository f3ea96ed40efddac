package dev.sluice.catalog.events;

import dev.sluice.access.Permit;
import dev.sluice.model.Name;
import dev.sluice.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the events of an edit to the permit's object, which may rename it, give it away and change it all at once. */
public final class EditEvents {
    private static final int MAX_KEYS = 20;
    private static final int MAX_KEY_LENGTH = 255;

    private final Permit<?> permit;
    private final List<Event> events = new ArrayList<>();
    private final List<String> changed = new ArrayList<>();
    private Event update;

    public EditEvents(Permit<?> permit) {
        this.permit = permit;
        this.update = Event.of(EventType.UPDATE, permit);
    }

    public EditEvents name(Name before, Name after) {
        if (!before.equals(after)) {
            events.add(Event.of(EventType.RENAME, permit).with("new-name", after.text()));
        }
        return this;
    }

    public EditEvents owner(String before, String after) {
        if (!before.equals(after)) {
            events.add(Event.of(EventType.CHANGE_OWNER, permit)
                    .with("from", before)
                    .with("to", after));
        }
        return this;
    }

    /** Records only that the field has changed, because its value can be large or secret. */
    public EditEvents field(String name, @Nullable Object before, @Nullable Object after) {
        if (!Objects.equals(before, after)) {
            changed.add(name);
        }
        return this;
    }

    /** Also records the first keys that were set, changed or removed, without their values. */
    public EditEvents properties(Map<String, String> before, Map<String, String> after) {
        if (!before.equals(after)) {
            update = update.with(
                    "properties",
                    Stream.concat(before.keySet().stream(), after.keySet().stream())
                            .filter(key -> !Objects.equals(before.get(key), after.get(key)))
                            .distinct()
                            .sorted()
                            .limit(MAX_KEYS)
                            .map(key -> Text.storable(key, MAX_KEY_LENGTH))
                            .toList());
        }
        return field("properties", before, after);
    }

    /** Also records the new value. */
    public EditEvents value(String name, @Nullable Object before, @Nullable Object after) {
        if (!Objects.equals(before, after)) {
            update = update.with(name, Objects.toString(after, null));
        }
        return field(name, before, after);
    }

    public List<Event> toList() {
        return changed.isEmpty()
                ? events
                : Stream.concat(Stream.of(update.with("changed", changed)), events.stream())
                        .toList();
    }
}
