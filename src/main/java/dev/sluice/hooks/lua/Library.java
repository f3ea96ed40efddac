package dev.sluice.hooks.lua;

import dev.sluice.model.CatalogException;
import dev.sluice.model.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The modules by name. Those that only work on text are written in Lua, so their cost falls on the script. */
final class Library {
    private final Map<String, String> sources = Map.of(
            "strings", resource("strings"),
            "path", resource("path"),
            "catalogexport/delta_exporter", resource("catalogexport/delta_exporter"),
            "lakefs/catalogexport/delta_exporter", resource("catalogexport/delta_exporter"),
            "catalogexport/symlink_exporter", resource("catalogexport/symlink_exporter"),
            "lakefs/catalogexport/symlink_exporter", resource("catalogexport/symlink_exporter"));
    private final Map<String, LuaModule> modules;

    Library(List<LuaModule> modules) {
        this.modules = modules.stream()
                .flatMap(module -> module.names().stream().map(name -> Map.entry(name, module)))
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    Optional<String> source(String name) {
        return Optional.ofNullable(sources.get(name));
    }

    LuaModule module(String name) {
        LuaModule module = modules.get(name);
        if (module == null) {
            Set<String> known = new TreeSet<>(modules.keySet());
            known.addAll(sources.keySet());
            known.add("hook");
            throw CatalogException.invalid(
                    "there is no module " + Text.quote(name) + "; the modules are " + String.join(", ", known));
        }
        return module;
    }

    private static String resource(String name) {
        try (InputStream file = Objects.requireNonNull(Library.class.getResourceAsStream("/lua/" + name + ".lua"))) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
