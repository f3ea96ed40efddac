package dev.sluice.hooks.file;

import dev.sluice.model.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A checked action file. */
public record ActionFile(List<Trigger> triggers, List<Hook> hooks) {
    private static final int MAX_HOOKS = 32;

    /** Fails with the line of the first mistake. */
    public static ActionFile parse(String source) {
        YamlValue file = YamlValue.parse(source).allowing("name", "description", "on", "hooks");
        Stream.of("name", "description")
                .map(file::get)
                .filter(YamlValue::isPresent)
                .forEach(YamlValue::text);
        return new ActionFile(triggers(file.get("on")), hooks(file.get("hooks")));
    }

    private static List<Trigger> triggers(YamlValue on) {
        List<Trigger> triggers = on.isMapping()
                ? on.fields().entrySet().stream()
                        .map(event -> Trigger.parse(event.getKey(), event.getValue()))
                        .toList()
                : on.list().stream()
                        .map(event -> Trigger.parse(
                                event.text(), new YamlValue(Text.quote(event.text()), event.line(), null)))
                        .toList();
        if (triggers.isEmpty()) {
            throw on.invalid("must name at least one event, such as pre-commit");
        }
        return triggers;
    }

    private static List<Hook> hooks(YamlValue list) {
        Map<String, Hook> hooks = new LinkedHashMap<>();
        for (YamlValue entry : list.list()) {
            Hook hook = Hook.parse(entry);
            if (hooks.put(hook.id(), hook) != null) {
                throw entry.get("id").invalid("repeats " + Text.quote(hook.id()));
            }
        }
        if (hooks.isEmpty() || hooks.size() > MAX_HOOKS) {
            throw list.invalid("must list 1 to " + MAX_HOOKS + " hooks");
        }
        return List.copyOf(hooks.values());
    }
}
