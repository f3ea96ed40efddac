package dev.sluice.model;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Keys to set and keys to remove. No key is in both, so the order of the two does not matter. */
public record MapEdit<V>(Map<String, V> set, Set<String> remove) {
    public MapEdit {
        set = Collections.unmodifiableMap(new LinkedHashMap<>(set));
        remove = Set.copyOf(remove);
        for (String key : remove) {
            if (set.containsKey(key)) {
                throw CatalogException.invalid("One request must not both set and remove " + Text.quote(key) + ".");
            }
        }
    }

    public static <V> MapEdit<V> none() {
        return new MapEdit<>(Map.of(), Set.of());
    }

    /** One edit with the effect of this one and then the other. */
    public MapEdit<V> followedBy(MapEdit<V> later) {
        Set<String> removed = new HashSet<>(remove);
        removed.removeAll(later.set.keySet());
        removed.addAll(later.remove);
        return new MapEdit<>(later.applyTo(set), removed);
    }

    public Map<String, V> applyTo(Map<String, V> current) {
        Map<String, V> edited = new LinkedHashMap<>(current);
        edited.putAll(set);
        edited.keySet().removeAll(remove);
        return edited;
    }
}
