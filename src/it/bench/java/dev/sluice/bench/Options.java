package dev.sluice.bench;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The command line. */
record Options(Map<String, String> given) {
    static final String USAGE = """
            Usage: src/it/bench/run [--option=value ...]

              --suite=requests   what to measure: requests, isolation, exports, iceberg, search, console or start
              --beside=FOLDER    another package, whose start is measured too
              --rounds=5         how often each case is measured; the median round is shown
              --seconds=2        the length of a round, and of the floor's that follows it
              --warm-up=4        how long each case runs before that; a warm-up 27 times as long comes first
              --only=REGEX       the cases whose names contain a match
              --tables=1000000   the tables of the large catalog; its grants are a tenth as many
              --files=100000     the data files of the iceberg suite's large table; the small one has a tenth as many
              --commits=1000000  the commits made before the last cases

            Against a server that is already running, and whose managed tables are on this machine's disk:

              --url=URL          the server
              --token=TOKEN      a bearer token that may create a catalog
              --pid=PID          its process, to report its CPU and memory
              --database=URI     its PostgreSQL as postgresql://user:password@host:port/name, to measure the floor
            """;

    static Options parse(String[] arguments) {
        Map<String, String> given = new HashMap<>();
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            if (parts.length < 2 || !parts[0].startsWith("--") || !USAGE.contains("  " + parts[0] + "=")) {
                throw new IllegalArgumentException(argument.equals("--help") ? "" : "Unknown option: " + argument);
            }
            given.put(parts[0].substring(2), parts[1]);
        }
        return new Options(given);
    }

    Optional<String> text(String name) {
        return Optional.ofNullable(given.get(name));
    }

    int number(String name, int otherwise) {
        String text = given.getOrDefault(name, Integer.toString(otherwise));
        if (!text.matches("[0-9]{1,9}")) {
            throw new IllegalArgumentException("--" + name + " must be a whole number, but is " + text);
        }
        return Integer.parseInt(text);
    }

    int positive(String name, int otherwise) {
        int number = number(name, otherwise);
        if (number == 0) {
            throw new IllegalArgumentException("--" + name + " must be at least 1");
        }
        return number;
    }

    boolean selects(String caseName) {
        return Pattern.compile(given.getOrDefault("only", "")).matcher(caseName).find();
    }
}
