package dev.sluice.hooks.file;

import dev.sluice.model.Text;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the {@code {{ ENV.SLUICE_HOOK_X }}} placeholders of one hook. */
public final class Placeholders {
    public static final String PREFIX = "SLUICE_HOOK_";

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*+ENV\\.([^{}\\s]*+)\\s*+}}");

    /** Other tools' syntax for a variable. It would be used literally, which would make a signing key easy to guess. */
    private static final Pattern LOOKALIKE =
            Pattern.compile("(?i)\\{\\{\\s*+\\.?(env|secrets)\\.|(\\{\\{\\s*+|\\$\\{?)" + PREFIX);

    private final Map<String, Integer> lines = new LinkedHashMap<>();

    Placeholders() {}

    public static String replace(String text, UnaryOperator<String> variables) {
        return PLACEHOLDER.matcher(text).replaceAll(found -> Matcher.quoteReplacement(variables.apply(found.group(1))));
    }

    /** Checks and records the placeholders of a value that may have them. They are replaced at each run. */
    String allowedIn(YamlValue value) {
        if (LOOKALIKE.matcher(replace(value.text(), variable -> "")).find()) {
            throw value.invalid("seems to name a variable. Write it as {{ ENV." + PREFIX + "NAME }}");
        }
        PLACEHOLDER.matcher(value.text()).results().map(found -> found.group(1)).forEach(variable -> {
            if (!variable.matches(PREFIX + "[A-Z0-9_]+")) {
                throw value.invalid("reads " + Text.quote(variable) + ", but hooks can read only variables named "
                        + PREFIX + "..., in capitals");
            }
            lines.putIfAbsent(variable, value.line());
        });
        return value.text();
    }

    static String refusedIn(YamlValue value) {
        if (PLACEHOLDER.matcher(value.text()).find()) {
            throw value.invalid(
                    "cannot hold a variable. Variables are replaced in args, headers, query_params, password and secret");
        }
        return value.text();
    }

    Map<String, Integer> lines() {
        return Collections.unmodifiableMap(lines);
    }
}
