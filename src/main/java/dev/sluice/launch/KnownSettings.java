package dev.sluice.launch;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.ConfigMappings;
import io.smallrye.config.ConfigMappings.ConfigClass;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/** The {@code sluice.*} settings that exist. A misspelt one would otherwise leave its default in force unnoticed. */
record KnownSettings(Collection<String> names) {
    /** Kubernetes gives each pod such variables for a service named sluice. */
    private static final Pattern SERVICE_LINK =
            Pattern.compile("SLUICE_(\\w+_)?(SERVICE_(HOST|PORT\\w*)|PORT(_[0-9]+_TCP\\w*)?)");

    /** Starts the variables that the operator names and that hooks read. */
    private static final String HOOK_SECRET = "SLUICE_HOOK_";

    static KnownSettings ofMappingsIn(BeanManager beans) {
        return new KnownSettings(beans.getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .flatMap(bean -> bean.getTypes().stream())
                .filter(type ->
                        type instanceof Class<?> candidate && candidate.isAnnotationPresent(ConfigMapping.class))
                .map(mapping -> ConfigMappings.getProperties(ConfigClass.configClass((Class<?>) mapping)))
                .flatMap(properties -> properties.keySet().stream())
                .filter(name -> name.startsWith("sluice."))
                .toList());
    }

    /** A variable loses the difference between dots and dashes, so names are compared, and returned, as variables. */
    List<String> strangersAmong(Iterable<String> given) {
        Pattern known =
                Pattern.compile(names.stream().map(KnownSettings::asPattern).collect(Collectors.joining("|")));
        return StreamSupport.stream(given.spliterator(), false)
                .map(KnownSettings::asVariable)
                .filter(name -> name.startsWith("SLUICE_") && !name.startsWith(HOOK_SECRET))
                .filter(name -> !known.matcher(name).matches()
                        && !SERVICE_LINK.matcher(name).matches())
                .distinct()
                .sorted()
                .toList();
    }

    static String asVariable(String setting) {
        return setting.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
    }

    /** In a mapping's names, {@code *} stands for a map's key or a list's index. */
    private static String asPattern(String name) {
        return Arrays.stream(name.split("\\*", -1))
                .map(KnownSettings::asVariable)
                .collect(Collectors.joining(".+"));
    }
}
