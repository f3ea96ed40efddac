package dev.sluice.hooks;

import dev.sluice.hooks.file.Placeholders;
import dev.sluice.model.Text;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The operator's variables, and the catalogs that may use each. */
final class SecretBindings {
    private static final Pattern BINDING = Pattern.compile("(.+):(" + Placeholders.PREFIX + "[A-Z0-9_]+)");

    private record Binding(String catalog, String variable, String value) {}

    private final List<Binding> bindings;

    SecretBindings(List<String> pairs, Function<String, Optional<String>> environment) {
        bindings = pairs.stream().map(pair -> parse(pair, environment)).toList();
    }

    Secrets of(UUID catalogId, String catalog) {
        Map<String, String> values = new HashMap<>();
        for (Binding binding : bindings) {
            // A catalog may be named like another's id, so an id is never compared with a name.
            String own = isId(binding.catalog()) ? catalogId.toString() : Text.fold(catalog);
            if (binding.catalog().equals("*") || binding.catalog().equals(own)) {
                values.put(binding.variable(), binding.value());
            }
        }
        return new Secrets(values);
    }

    private static boolean isId(String text) {
        return text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    }

    private static Binding parse(String pair, Function<String, Optional<String>> environment) {
        Matcher binding = BINDING.matcher(pair.strip());
        if (!binding.matches()) {
            // Not quoted: it may be a secret, put here by mistake.
            throw new ConfigurationException(
                    "Each entry of sluice.hooks.secrets must be catalog:" + Placeholders.PREFIX + "NAME.");
        }
        String variable = binding.group(2);
        return new Binding(
                Text.fold(binding.group(1)),
                variable,
                environment
                        .apply(variable)
                        .orElseThrow(() -> new ConfigurationException(
                                "sluice.hooks.secrets names " + variable + ", which is not set or is empty.")));
    }
}
