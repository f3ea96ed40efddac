package dev.sluice.hooks.library;

import dev.sluice.model.CatalogException;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A time layout as Go writes it: by showing how Monday, 2 January 2006, 15:04:05 -0700 would look. */
final class GoLayout {
    private static final int MAX_LENGTH = 200;
    private static final Map<String, String> PATTERNS = Map.ofEntries(
            Map.entry("January", "MMMM"),
            Map.entry("Jan", "MMM"),
            Map.entry("Monday", "EEEE"),
            Map.entry("Mon", "EEE"),
            Map.entry("MST", "zzz"),
            Map.entry("2006", "uuuu"),
            Map.entry("06", "uu"),
            Map.entry("01", "MM"),
            Map.entry("1", "M"),
            Map.entry("002", "DDD"),
            Map.entry("02", "dd"),
            Map.entry("_2", "ppd"),
            Map.entry("2", "d"),
            Map.entry("15", "HH"),
            Map.entry("03", "hh"),
            Map.entry("3", "h"),
            Map.entry("04", "mm"),
            Map.entry("4", "m"),
            Map.entry("05", "ss"),
            Map.entry("5", "s"),
            Map.entry("PM", "a"),
            Map.entry("Z07:00", "XXX"),
            Map.entry("Z0700", "XX"),
            Map.entry("Z07", "X"),
            Map.entry("-07:00", "xxx"),
            Map.entry("-0700", "xx"),
            Map.entry("-07", "x"),
            Map.entry("_2006", "'_'uuuu"));
    private static final Pattern TOKEN = Pattern.compile("(?s)\\.(0{1,9}|9{1,9})(?![0-9])|"
            + PATTERNS.keySet().stream()
                    .sorted(Comparator.comparing(String::length).reversed())
                    .map(Pattern::quote)
                    .collect(Collectors.joining("|"))
            + "|.");

    private GoLayout() {}

    static DateTimeFormatter printer(String layout) {
        return builder(layout).toFormatter(Locale.US);
    }

    static DateTimeFormatter parser(String layout) {
        DateTimeFormatterBuilder builder = builder(layout);
        if (!layout.contains("002")) {
            builder.parseDefaulting(ChronoField.MONTH_OF_YEAR, 1).parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
        }
        return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
    }

    private static DateTimeFormatterBuilder builder(String layout) {
        if (layout.length() > MAX_LENGTH) {
            throw CatalogException.invalid("a time layout must not be longer than " + MAX_LENGTH + " characters");
        }
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder();
        Matcher token = TOKEN.matcher(layout);
        while (token.find()) {
            String digits = token.group(1);
            String pattern = PATTERNS.get(token.group());
            if (digits != null) {
                builder.appendFraction(
                        ChronoField.NANO_OF_SECOND,
                        digits.startsWith("0") ? digits.length() : 0,
                        digits.length(),
                        true);
            } else if (pattern != null) {
                builder.appendPattern(pattern);
            } else if (token.group().equals("pm")) {
                builder.appendText(ChronoField.AMPM_OF_DAY, Map.of(0L, "am", 1L, "pm"));
            } else {
                builder.appendLiteral(token.group());
            }
        }
        return builder;
    }
}
