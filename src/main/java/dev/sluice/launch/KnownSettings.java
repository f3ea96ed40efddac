package dev.sluice.launch;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/** The {@code sluice.*} settings that exist. A misspelt one would otherwise leave its default in force unnoticed. */
final class KnownSettings {
    /** Kubernetes gives each pod such variables for a service named sluice. */
    private static final Pattern SERVICE_LINK =
            Pattern.compile("SLUICE_(\\w+_)?(SERVICE_(HOST|PORT\\w*)|PORT(_[0-9]+_TCP\\w*)?)");

    /** One shell often starts the server and runs the command line. */
    private static final Set<String> OF_COMMAND_LINE = Set.of("SLUICE_URL", "SLUICE_TOKEN", "SLUICE_SOURCE_TOKEN");

    private static final Pattern PUNCTUATION = Pattern.compile("[^A-Z0-9]");

    /** Starts the variables that the operator names and that hooks read. */
    static final String HOOK_SECRET = "SLUICE_HOOK_";

    private final Map<String, Pattern> variables = new TreeMap<>();

    KnownSettings(Collection<String> names) {
        names.forEach(name -> variables.put(name, Pattern.compile(asPattern(name, KnownSettings::asVariable))));
    }

    /** A variable loses the difference between dots and dashes, so names are compared, and returned, as variables. */
    List<String> strangersAmong(Iterable<String> given) {
        return StreamSupport.stream(given.spliterator(), false)
                .filter(name -> name.regionMatches(true, 0, "sluice", 0, "sluice".length()))
                // This is most of the names: the defaults.
                .filter(name -> !variables.containsKey(name))
                .map(KnownSettings::asVariable)
                .filter(name ->
                        name.startsWith("SLUICE_") && !name.startsWith(HOOK_SECRET) && !OF_COMMAND_LINE.contains(name))
                .filter(name ->
                        meantBy(name).isEmpty() && !SERVICE_LINK.matcher(name).matches())
                .distinct()
                .sorted()
                .toList();
    }

    static String asVariable(String setting) {
        return PUNCTUATION.matcher(setting.toUpperCase(Locale.ROOT)).replaceAll("_");
    }

    /** The settings that have this name as a variable, in which letter case and punctuation are lost. */
    List<String> meantBy(String name) {
        String variable = asVariable(name);
        return variables.entrySet().stream()
                .filter(setting -> setting.getValue().matcher(variable).matches())
                .map(Map.Entry::getKey)
                .toList();
    }

    static boolean isSpeltAs(String setting, String name) {
        return name.matches(asPattern(setting, Pattern::quote));
    }

    /** In a mapping's names, {@code *} stands for a map's key or a list's index. */
    private static String asPattern(String setting, UnaryOperator<String> literal) {
        return Arrays.stream(setting.split("\\*", -1)).map(literal).collect(Collectors.joining(".+"));
    }
}
