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

    private static final Pattern COMMENT = Pattern.compile("(?m)(^[^\\w\\r\\n]*?(!|;|//|#)|\\h#).*");

    /** A name that is given a value, wherever on its line. One inside a URL, a reference or another profile is not. */
    private static final Pattern ASSIGNMENT = Pattern.compile("(?im)(^\\h*(%prod\\.)?)?"
            + "(?<=^|[^\\w./@${-]|-D|%prod\\.)((sluice|quarkus)[._][\\w.\"\\[\\]-]*[\\w\\]])\"?[=:\\h]");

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
                    .matcher(COMMENT.matcher(text).replaceAll(""))
                    .results()
                    .filter(line -> isLost(line.group(3), line.group(1) != null, config))
                    .map(line -> line.group(3))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A name that does not begin its line has no effect, whatever another line of the file says. */
    private boolean isLost(String name, boolean beginsLine, Config config) {
        int source =
                Expressions.withoutExpansion(() -> config.getConfigValue(name)).getSourceOrdinal();
        return beginsLine ? source < ordinal : source <= ordinal;
    }
}
