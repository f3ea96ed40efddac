package dev.sluice.launch;

import io.quarkus.runtime.StartupEvent;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.ConfigMappingInterface.Property;
import io.smallrye.config.ConfigMappings;
import io.smallrye.config.ConfigMappings.ConfigClass;
import io.smallrye.config.SmallRyeConfig;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.spi.Converter;
import org.jboss.logging.Logger;

/** Checks all settings before anything acts on them. The {@link ConfigMapping} interfaces say which exist, and their types. */
@Singleton
final class MappedSettings {
    private static final Logger LOG = Logger.getLogger(MappedSettings.class);

    /** Settings whose Java type does not say enough, and Quarkus's own. */
    private static final Map<String, Converter<?>> SPECIAL = Map.of(
            "sluice.storage-root", StrictValues.LOCATION,
            "sluice.exports.roots", StrictValues.listOf(StrictValues.LOCATION),
            "quarkus.*", StrictValues.ANY,
            "quarkus.log.*.path", StrictValues.TEXT,
            "quarkus.log.*.handlers", StrictValues.listOf(StrictValues.TEXT));

    void check(@Observes @Priority(-1) StartupEvent start, Config config, BeanManager beans) {
        SettingsCheck check = checkOf(beans.getBeans(Object.class, Any.Literal.INSTANCE).stream()
                .flatMap(bean -> bean.getTypes().stream())
                .filter(type -> type instanceof Class<?> candidate && isOurMapping(candidate))
                .map(type -> (Class<?>) type));
        check.run(config.unwrap(SmallRyeConfig.class), LaunchSettings.WORKING_DIRECTORY);

        List<String> given = new ArrayList<>();
        config.getPropertyNames().forEach(given::add);
        SettingsFile.in(LaunchSettings.WORKING_DIRECTORY).forEach(file -> given.addAll(file.lostNames(config)));
        for (String name : check.known().strangersAmong(given)) {
            LOG.warnf("%s is not a setting and has no effect. See docs/configuration.md.", name);
        }
    }

    private static boolean isOurMapping(Class<?> type) {
        ConfigMapping mapping = type.isInterface() ? type.getAnnotation(ConfigMapping.class) : null;
        return mapping != null && !mapping.prefix().startsWith("quarkus");
    }

    static SettingsCheck checkOf(Stream<Class<?>> mappings) {
        Map<String, Property> properties = new HashMap<>();
        mappings.forEach(mapping -> properties.putAll(ConfigMappings.getProperties(ConfigClass.configClass(mapping))));
        Map<String, Converter<?>> converters = new HashMap<>();
        properties.forEach((name, property) -> {
            if (name.startsWith("sluice.")) {
                Converter<?> converter = converterOf(property);
                converters.put(name, properties.containsKey(name + "[*]") ? StrictValues.listOf(converter) : converter);
            }
        });
        converters.putAll(SPECIAL);
        return new SettingsCheck(converters);
    }

    private static Converter<?> converterOf(Property property) {
        Class<?> type = property.isLeaf() ? property.asLeaf().getValueRawType() : Object.class;
        if (type == String.class || type == Path.class) {
            return StrictValues.TEXT;
        }
        return type == Duration.class ? StrictValues.DURATION : StrictValues.ANY;
    }
}
