package dev.sluice.hooks;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.HookAction.ManageHooks;
import dev.sluice.access.HookAction.ManageHooks.Operation;
import dev.sluice.access.HookAction.ReadHooks;
import dev.sluice.access.Permit;
import dev.sluice.access.Securable;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.hooks.file.Definition;
import dev.sluice.hooks.file.Hook;
import dev.sluice.hooks.file.HookFile;
import dev.sluice.hooks.file.HookFile.Kind;
import dev.sluice.hooks.file.HookFileStore;
import dev.sluice.hooks.file.HookProperties;
import dev.sluice.hooks.file.SourceText;
import dev.sluice.hooks.http.Outbound;
import dev.sluice.hooks.lua.Sandbox;
import dev.sluice.hooks.lua.Script;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Stamp;
import dev.sluice.model.Text;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Saves, reads and deletes action files and scripts. A saved file applies at once, so it is validated first. */
@Singleton
public record HookFiles(
        Gate gate, HookFileStore store, Sandbox sandbox, SecretBindings bindings, Outbound outbound, Clock clock) {
    private static final int MAX_FILES = 200;

    public List<HookFile> list(Caller caller, CatalogName catalog, Kind kind) {
        return store.read(gate.admit(caller, new ReadHooks(catalog)).scope())
                .all(kind)
                .toList();
    }

    public HookFile get(Caller caller, CatalogName catalog, Kind kind, String name) {
        return store.read(gate.admit(caller, new ReadHooks(catalog)).scope()).get(kind, name);
    }

    public HookFile put(Caller caller, CatalogName catalog, Kind kind, String name, InputStream body)
            throws IOException {
        Operation operation = kind == Kind.ACTION ? Operation.SAVE_ACTION : Operation.SAVE_SCRIPT;
        Permit<ManageHooks> permit = gate.admit(caller, new ManageHooks(catalog, operation, name));
        kind.requireName(name);
        String source = SourceText.read(body);
        HookFileStore.Snapshot files = store.read(permit.scope());
        if (files.find(kind, name).isEmpty() && files.files().size() >= MAX_FILES) {
            throw CatalogException.invalid("A catalog holds at most " + MAX_FILES + " action files and scripts.");
        }
        Stamp now = permit.stamp(clock);
        if (kind == Kind.SCRIPT) {
            sandbox.check(new Script(name, source)).ifPresent(mistake -> {
                throw CatalogException.invalid("The script is not valid Lua: " + mistake);
            });
        } else {
            HookFile draft = new HookFile(kind, name, source, now.by(), 0, 0);
            check(Definition.of(draft, files.all(Kind.SCRIPT)), permit.scope().get(Securable.Kind.CATALOG));
        }
        return store.put(permit, kind, name, source, now);
    }

    public void delete(Caller caller, CatalogName catalog, Kind kind, String name) {
        Operation operation = kind == Kind.ACTION ? Operation.DELETE_ACTION : Operation.DELETE_SCRIPT;
        Permit<ManageHooks> permit = gate.admit(caller, new ManageHooks(catalog, operation, name));
        HookFileStore.Snapshot files = store.read(permit.scope());
        HookFile file = files.get(kind, name);
        if (kind == Kind.SCRIPT) {
            files.all(Kind.ACTION)
                    .filter(action ->
                            !Definition.of(action, Stream.of(file)).scripts().isEmpty())
                    .findFirst()
                    .ifPresent(action -> {
                        throw CatalogException.invalid("The action " + Text.quote(action.name())
                                + " runs this script. Change or delete the action first.");
                    });
        }
        store.delete(permit, kind, name);
    }

    private void check(Definition definition, Securable catalog) {
        Secrets secrets = bindings.of(catalog.id(), catalog.name());
        for (Hook hook : definition.action().hooks()) {
            hook.variables().forEach((variable, line) -> at(line, () -> secrets.variable(variable)));
            if (hook.properties() instanceof HookProperties.Remote remote) {
                at(remote.urlLine(), () -> outbound.requireAllowed(remote.url()));
            } else if (hook.properties() instanceof HookProperties.Lua lua) {
                check(definition, lua);
            }
        }
    }

    private void check(Definition definition, HookProperties.Lua lua) {
        String path = lua.scriptPath();
        if (path != null) {
            at(lua.line(), () -> definition.script(path));
            return;
        }
        sandbox.check(new Script("script", Objects.requireNonNull(lua.script())))
                .ifPresent(mistake -> {
                    Matcher place = Pattern.compile("script:([0-9]+):").matcher(mistake);
                    int line = lua.line() + (place.lookingAt() ? Integer.parseInt(place.group(1)) - 1 : 0);
                    throw CatalogException.invalid("Line " + line + ": this is not valid Lua: " + mistake);
                });
    }

    private static void at(int line, Runnable check) {
        try {
            check.run();
        } catch (CatalogException e) {
            throw e.kind().error("Line " + line + ": " + e.getMessage() + ".", e);
        }
    }
}
