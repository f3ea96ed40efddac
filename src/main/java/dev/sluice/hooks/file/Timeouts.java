package dev.sluice.hooks.file;

import dev.sluice.model.Text;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a timeout, written as in Go ({@code 1m30s}) or in ISO-8601 ({@code PT90S}). */
final class Timeouts {
    private static final Duration MAX_TIMEOUT = Duration.ofHours(24);

    private static final Pattern PART = Pattern.compile("([0-9]{1,9}(?:\\.[0-9]{1,9})?) ?(ms|s|m|h) ?");
    private static final Map<String, Long> MILLISECONDS = Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "h", 3_600_000L);

    private Timeouts() {}

    static Optional<Duration> parse(YamlValue value) {
        if (!value.isPresent()) {
            return Optional.empty();
        }
        return Optional.of(read(value.text())
                .filter(timeout -> timeout.compareTo(MAX_TIMEOUT) <= 0 && timeout.compareTo(Duration.ofMillis(1)) >= 0)
                .orElseThrow(() -> value.invalid("must be a duration from 1ms to 24h, such as 500ms or 1m30s, but is "
                        + Text.quote(value.text()))));
    }

    private static Optional<Duration> read(String text) {
        if (PART.matcher(text).replaceAll("").isEmpty()) {
            return PART.matcher(text)
                    .results()
                    .map(part -> new BigDecimal(part.group(1))
                            .multiply(BigDecimal.valueOf(Objects.requireNonNull(MILLISECONDS.get(part.group(2))))))
                    .map(milliseconds -> Duration.ofMillis(milliseconds.longValue()))
                    .reduce(Duration::plus);
        }
        try {
            return Optional.of(Duration.parse(text));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
