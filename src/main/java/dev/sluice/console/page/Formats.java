package dev.sluice.console.page;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Json;
import io.quarkus.qute.ValueResolver;
import jakarta.ws.rs.HEAD;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How pages spell values. A template asks for a format as for a property: {@code {file.size.bytes}}. */
public final class Formats {
    private static final DateTimeFormatter UTC =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final List<String> UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");

    private static final int HEAD = 20;

    private Formats() {}

    public static String grouped(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String bytes(long count) {
        int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.max(count, 1))) / 10;
        return power == 0
                ? count + " B"
                : String.format(Locale.ROOT, "%.1f %s", count / Math.pow(1024, power), UNITS.get(power - 1));
    }

    public static String utc(long millis) {
        return UTC.format(Instant.ofEpochMilli(millis));
    }

    /** In its largest whole unit, such as "7 days". */
    public static String duration(Duration time) {
        ChronoUnit unit = Stream.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES)
                .filter(candidate -> time.compareTo(candidate.getDuration().multipliedBy(2)) >= 0)
                .findFirst()
                .orElse(ChronoUnit.SECONDS);
        return time.dividedBy(unit.getDuration()) + " " + unit.name().toLowerCase(Locale.ROOT);
    }

    /** Such as "Change owner". */
    public static String words(Enum<?> constant) {
        return constant.name().charAt(0)
                + constant.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    static Stream<ValueResolver> resolvers() {
        return Stream.of(
                format(Number.class, "grouped", number -> grouped(number.longValue())),
                format(Long.class, "bytes", Formats::bytes),
                format(Long.class, "asFiles", count -> counted(count, "file")),
                format(Long.class, "utc", Formats::utc),
                format(Long.class, "iso", Instant::ofEpochMilli),
                format(Instant.class, "millis", Instant::toEpochMilli),
                format(Enum.class, "words", Formats::words),
                format(List.class, "head", list -> list.subList(0, Math.min(list.size(), HEAD))),
                format(Object.class, "plain", value -> plain(Json.MAPPER.valueToTree(value))),
                format(String.class, "escaped", Links::escaped));
    }

    /** A detail of an event, without JSON's quotes and brackets. */
    private static String plain(JsonNode value) {
        if (value.isArray()) {
            return value.isEmpty()
                    ? "none"
                    : value.valueStream().map(Formats::plain).collect(Collectors.joining(", "));
        }
        return value.isObject() ? value.toString() : value.asText();
    }

    /** Such as "1 file" or "1,200 files". */
    public static String counted(long number, String noun) {
        return grouped(number) + " " + noun + (number == 1 ? "" : "s");
    }

    private static <T> ValueResolver format(Class<T> type, String name, Function<T, Object> format) {
        return ValueResolver.builder()
                .applyToBaseClass(type)
                .applyToName(name)
                .resolveSync(context -> format.apply(type.cast(context.getBase())))
                .build();
    }
}
