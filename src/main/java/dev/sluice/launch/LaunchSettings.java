package dev.sluice.launch;

import dev.sluice.postgres.embedded.EmbeddedDatabase;
import io.quarkus.runtime.configuration.ConfigUtils;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.config.SmallRyeConfig;
import java.nio.file.Path;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.eclipse.microprofile.config.Config;

/** The few settings that are needed before Quarkus runs, read from the same sources that it reads. */
record LaunchSettings(Config config) {
    static final Path WORKING_DIRECTORY = Path.of("").toAbsolutePath();

    private static final String JDBC_URL = "quarkus.datasource.jdbc.url";
    private static final String USERNAME = "quarkus.datasource.username";
    private static final String PASSWORD = "quarkus.datasource.password";

    /** A password may be any text, and the database refuses one that was misread. */
    private static final SettingsCheck CHECK = new SettingsCheck(Map.ofEntries(
            Map.entry(JDBC_URL, StrictValues.TEXT),
            Map.entry(USERNAME, StrictValues.TEXT),
            Map.entry(PASSWORD, StrictValues.ANY),
            Map.entry("sluice.data-dir", StrictValues.TEXT),
            Map.entry("quarkus.http.host", StrictValues.TEXT),
            Map.entry("quarkus.http.port", StrictValues.ANY)));

    static LaunchSettings load() {
        SmallRyeConfig config;
        try {
            config = ConfigUtils.emptyConfigBuilder().build();
        } catch (IllegalArgumentException e) {
            throw new ConfigurationException(".env or config/application.properties cannot be read (" + e.getMessage()
                    + "). Write each backslash in a value twice.");
        }
        CHECK.run(config, WORKING_DIRECTORY);
        return new LaunchSettings(config);
    }

    /** Points the server at the embedded database. System properties outrank every other source. */
    static void use(EmbeddedDatabase database) {
        System.setProperty(JDBC_URL, database.jdbcUrl());
        System.setProperty(USERNAME, EmbeddedDatabase.USERNAME);
        System.setProperty(PASSWORD, database.password());
        System.setProperty("sluice.embedded", "true");
    }

    Optional<String> jdbcUrl() {
        return optional(JDBC_URL);
    }

    Optional<String> username() {
        return optional(USERNAME);
    }

    Optional<String> password() {
        return optional(PASSWORD);
    }

    Path dataDir() {
        String name = "sluice.data-dir";
        String value = required(name);
        if (value.startsWith("~")) {
            throw new ConfigurationException(
                    Failures.badValue(name, value, "Only a shell expands ~; give the full path"));
        }
        return Path.of(value).toAbsolutePath();
    }

    /** Empty when the server speaks TLS alone. */
    Optional<ListenAddress> listenAddress() {
        if (optional("quarkus.http.insecure-requests").orElse("").equalsIgnoreCase("disabled")) {
            return Optional.empty();
        }
        String name = "quarkus.http.port";
        String port = required(name).strip();
        if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > 65_535) {
            throw new ConfigurationException(Failures.badValue(name, port, "A port is a number from 0 to 65535"));
        }
        return Optional.of(new ListenAddress(required("quarkus.http.host"), Integer.parseInt(port)));
    }

    private Optional<String> optional(String name) {
        return config.getOptionalValue(name, String.class);
    }

    private String required(String name) {
        try {
            return config.getValue(name, String.class);
        } catch (NoSuchElementException e) {
            throw new ConfigurationException(Failures.missingValue(name));
        }
    }
}
