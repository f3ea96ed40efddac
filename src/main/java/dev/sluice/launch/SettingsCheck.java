package dev.sluice.launch;

import dev.sluice.model.CatalogException;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.Expressions;
import io.smallrye.config.SecretKeys;
import io.smallrye.config.SmallRyeConfig;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.spi.Converter;

/**
 * Stops the start if a known setting would be ignored or misread.
 *
 * @param converters by the names of the known settings, in which {@code *} stands for any text
 */
record SettingsCheck(Map<String, Converter<?>> converters, KnownSettings known) {
    private static final Pattern OURS = Pattern.compile("(?i)(sluice|quarkus)[._].+");

    SettingsCheck(Map<String, Converter<?>> converters) {
        this(converters, new KnownSettings(converters.keySet()));
    }

    /** {@code folder} is where {@code config} found its files. */
    void run(SmallRyeConfig config, Path folder) {
        SecretKeys.doUnlocked(() -> {
            SettingsFile.in(folder).forEach(file -> checkLines(file, config));
            for (String name : config.getPropertyNames()) {
                if (name.startsWith(KnownSettings.HOOK_SECRET)) {
                    checkHookSecret(Expressions.withoutExpansion(() -> config.getConfigValue(name)));
                } else if (OURS.matcher(name).matches()) {
                    checkValue(name, config.getConfigValue(name));
                }
            }
        });
    }

    private void checkLines(SettingsFile file, SmallRyeConfig config) {
        for (String name : file.lostNames(config)) {
            if (!known.meantBy(name).isEmpty()) {
                throw new ConfigurationException(
                        "The line that sets %s in %s would be ignored. Save the file as UTF-8 without a byte-order mark,"
                                        .formatted(name, file.path())
                                + " put nothing before the name, not even export, and end no line in a backslash.");
            }
        }
    }

    private void checkValue(String name, ConfigValue value) {
        // Lower sources hold only the server's own defaults.
        List<String> meant = value.getSourceOrdinal() < SettingsFile.PROPERTIES ? List.of() : known.meantBy(name);
        if (meant.isEmpty()) {
            return;
        }
        if (!isVariable(value) && meant.stream().noneMatch(setting -> KnownSettings.isSpeltAs(setting, name))) {
            throw new ConfigurationException("%s would be ignored. Except as a variable, it is spelt %s."
                    .formatted(name, String.join(" or ", meant)));
        }
        // Quarkus would treat an optional setting with an unresolved expression as absent.
        if (value.hasProblems()) {
            throw refusal(value, "A ${...} in it names nothing that is set");
        }
        converters.forEach((setting, converter) -> {
            if (meant.contains(setting)) {
                convert(value, converter);
            }
        });
    }

    /** A secret may be any text, so one from the environment itself is taken as it is. */
    private static void checkHookSecret(ConfigValue value) {
        if (value.getSourceOrdinal() < EnvConfigSource.ORDINAL) {
            convert(value, StrictValues.TEXT);
        }
    }

    private static void convert(ConfigValue value, Converter<?> converter) {
        try {
            if (value.getValue() != null && !value.getValue().isEmpty()) {
                converter.convert(value.getValue());
            }
        } catch (IllegalArgumentException | CatalogException e) {
            throw refusal(value, String.valueOf(e.getMessage()));
        }
    }

    private static ConfigurationException refusal(ConfigValue value, String reason) {
        String name = isVariable(value) ? KnownSettings.asVariable(value.getName()) : value.getName();
        return new ConfigurationException(
                "The value of %s cannot be used. %s.".formatted(name, reason.replaceFirst("\\.$", "")));
    }

    private static boolean isVariable(ConfigValue value) {
        return String.valueOf(value.getSourceName()).startsWith(EnvConfigSource.NAME);
    }
}
