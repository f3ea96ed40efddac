package dev.sluice.catalog.events;

import dev.sluice.access.Action;
import dev.sluice.access.GrantAction.Change;
import dev.sluice.access.Grantee;
import dev.sluice.access.Target;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An action's fields, other than its target, for the audit log and for events. It takes only types that cannot hold a secret. */
public final class ActionDetails {
    private static final List<Class<?>> HARMLESS = List.of(
            Name.class, Grantee.class, Change.class, Location.class, UUID.class, Enum.class, Boolean.class, Long.class);

    /** The String fields that are safe to log, because they also appear in the request's path. */
    private static final List<String> NAMES = List.of("principal", "name");

    private static final ClassValue<List<RecordComponent>> COMPONENTS = new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> action) {
            return Stream.of(action.getRecordComponents())
                    .filter(component -> !Target.class.isAssignableFrom(component.getType()))
                    .toList();
        }
    };

    private ActionDetails() {}

    /** Each value is a text, or a list of texts. */
    public static Map<String, Object> of(Action action, int longestList) {
        Map<String, Object> details = new LinkedHashMap<>();
        for (RecordComponent component : COMPONENTS.get(action.getClass())) {
            Object value = valueOf(component, action);
            if (value instanceof List<?> list && list.stream().allMatch(ActionDetails::isHarmless)) {
                details.put(
                        key(component),
                        list.stream().limit(longestList).map(Object::toString).toList());
            } else if (value != null && (isHarmless(value) || NAMES.contains(component.getName()))) {
                details.put(key(component), value.toString());
            }
        }
        return details;
    }

    private static boolean isHarmless(Object value) {
        return HARMLESS.stream().anyMatch(type -> type.isInstance(value));
    }

    private static String key(RecordComponent component) {
        return component.getName().replaceAll("(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
    }

    private static @Nullable Object valueOf(RecordComponent component, Action action) {
        try {
            return component.getAccessor().invoke(action);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("An action is a public record", e);
        }
    }
}
