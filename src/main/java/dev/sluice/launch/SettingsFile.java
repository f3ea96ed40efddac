package dev.sluice.launch;

import io.smallrye.config.Expressions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.Config;

/**
 * A file that Quarkus reads as Java properties. That format rejects no line: it reads {@code export NAME=value} as a setting
 * named {@code export}, and a byte-order mark as part of the first name.
 *
 * @param ordinal the file's rank among the sources of settings
 */
record SettingsFile(Path path, int ordinal) {
    static final int DOT_ENV = 295;
    static final int PROPERTIES = 260;

    /** A line that was written to set something, and is not commented out. */
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "(?im)^[^\\w#!;/%\\r\\n]*(?:(?:export|set)\\h+)?((?:sluice|quarkus)[._][\\w.\"\\[\\]-]*[\\w\\]])[\"\\h]*=");

    static List<SettingsFile> in(Path folder) {
        return List.of(
                new SettingsFile(folder.resolve(".env"), DOT_ENV),
                new SettingsFile(folder.resolve("config/application.properties"), PROPERTIES));
    }

    /** The settings in the file that are silently ignored. One that a higher-ranked source also sets is not listed. */
    List<String> lostNames(Config config) {
        if (!Files.isRegularFile(path)) {
            return List.of();
        }
        try {
            // Without its NULs, a UTF-16 file shows its names too.
            String text = new String(Files.readAllBytes(path), StandardCharsets.UTF_8).replace("\0", "");
            return ASSIGNMENT
                    .matcher(text)
                    .results()
                    .map(line -> line.group(1))
                    .filter(name -> Expressions.withoutExpansion(() -> config.getConfigValue(name))
                                    .getSourceOrdinal()
                            < ordinal)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
