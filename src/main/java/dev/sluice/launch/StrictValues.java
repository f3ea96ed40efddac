package dev.sluice.launch;

import dev.sluice.model.Location;
import io.quarkus.runtime.configuration.DurationConverter;
import io.smallrye.config.Converters;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.spi.Converter;

/**
 * Converters for the kinds of value that Quarkus would accept unchecked. Each refuses with an
 * {@link IllegalArgumentException} or a {@code CatalogException}, and none repeats a text value, which may be a secret.
 */
final class StrictValues {
    private static final Pattern QUOTED = Pattern.compile("(?s)[\"'“‘].*[\"'”’]");
    private static final Pattern COMMENT = Pattern.compile("\\s[#;]|^#\\s");
    private static final Pattern PADDED = Pattern.compile("^[\\p{Z}\\p{C}]|[\\p{Z}\\p{C}]\\z");

    /** For a value whose own converter is strict enough. */
    static final Converter<String> ANY = value -> value;

    static final Converter<String> TEXT = StrictValues::text;
    static final Converter<Location> LOCATION = value -> Location.parseRoot(text(value));

    static final Converter<Duration> DURATION = value -> {
        Duration duration = DurationConverter.parseDuration(value);
        require(duration == null || !duration.isNegative(), "A duration cannot be negative");
        return duration;
    };

    private StrictValues() {}

    /** Spaces around a list's entries are dropped by the code that uses the list. */
    static <T> Converter<List<T>> listOf(Converter<T> entries) {
        Converter<List<T>> list =
                Converters.<T, List<T>>newCollectionConverter(Converters.newTrimmingConverter(entries), ArrayList::new);
        return value -> list.convert(text(value.strip()));
    }

    private static String text(String value) {
        require(!COMMENT.matcher(value).find(), "A comment would become part of it; put that on a line of its own");
        require(!PADDED.matcher(value).find(), "It begins or ends with a space or an invisible character");
        require(!QUOTED.matcher(value).matches(), "Its quotes would become part of it; leave them out");
        require(value.indexOf('\uFFFD') < 0, "It is not UTF-8");
        return value;
    }

    private static void require(boolean holds, String fault) {
        if (!holds) {
            throw new IllegalArgumentException(fault);
        }
    }
}
