package dev.sluice.hooks.file;

import dev.sluice.hooks.event.HookEvent;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Text;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An action file with the scripts that it names: all that is needed to run it. */
public record Definition(HookFile file, ActionFile action, List<HookFile> scripts) {
    public static Definition of(HookFile file, Stream<HookFile> available) {
        ActionFile action = ActionFile.parse(file.source());
        Set<String> paths = action.hooks().stream()
                .flatMap(hook -> hook.properties() instanceof HookProperties.Lua lua
                        ? Stream.ofNullable(lua.scriptPath())
                        : Stream.empty())
                .collect(Collectors.toSet());
        return new Definition(
                file,
                action,
                available.filter(script -> paths.contains(script.name())).toList());
    }

    public static Definition named(String name, HookFileStore.Snapshot files) {
        return of(files.get(HookFile.Kind.ACTION, name), files.all(HookFile.Kind.SCRIPT));
    }

    public String name() {
        return file.name();
    }

    public HookFile script(String path) {
        return scripts.stream()
                .filter(script -> script.name().equals(path))
                .findFirst()
                .orElseThrow(() -> CatalogException.invalid(
                        "this catalog has no script " + Text.quote(path) + "; save the script first"));
    }

    /** A rename matches by its old name as well as its new one. */
    public Optional<Trigger> triggeredBy(HookEvent event, boolean pre) {
        return action.triggers().stream()
                .filter(trigger -> trigger.pre() == pre && trigger.kind() == event.kind())
                .filter(trigger -> trigger.matches(event.schema(), event.table())
                        || (event.before() != null
                                && trigger.matches(
                                        event.schema(), event.before().name())))
                .findFirst();
    }
}
