package dev.sluice.storage.local;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.model.Location;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** On Linux, a JVM that starts without a locale, as under cron, can name only ASCII files. */
class AsciiLocaleTest {
    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Elsewhere, file names do not depend on the locale")
    void theErrorNamesTheLocale(@TempDir Path folder) throws IOException {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Lookup.class.getName(),
                folder.toString());
        java.environment().put("LC_ALL", "C");

        byte[] output = java.redirectErrorStream(true).start().getInputStream().readAllBytes();
        assertThat(new String(output, US_ASCII)).contains("Start it with LC_ALL=C.UTF-8");
    }

    static final class Lookup {
        private Lookup() {}

        public static void main(String[] arguments) {
            Location root = Location.parse(arguments[0]);
            new LocalDisk().open(root).stat(root.child("region=é"));
        }
    }
}
