package dev.sluice.identity;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.access.Action;
import dev.sluice.access.GrantAction.Change;
import dev.sluice.access.Grantee;
import dev.sluice.access.Target;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds an action's fields, other than its target, to an audit line. Only types that cannot hold a secret are logged. */
final class AuditDetails {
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

    private AuditDetails() {}

    static void addTo(ObjectNode line, Action action, int longestList) {
        for (RecordComponent component : COMPONENTS.get(action.getClass())) {
            Object value = valueOf(component, action);
            if (value instanceof List<?> list && list.stream().allMatch(AuditDetails::isHarmless)) {
                ArrayNode array = line.withObjectProperty("details").putArray(key(component));
                list.stream().limit(longestList).forEach(element -> array.add(element.toString()));
            } else if (value != null && (isHarmless(value) || NAMES.contains(component.getName()))) {
                line.withObjectProperty("details").put(key(component), value.toString());
            }
        }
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
