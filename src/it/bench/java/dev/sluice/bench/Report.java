package dev.sluice.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The results, as a Markdown table. */
final class Report {
    private final List<String> rows = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    void floor(String name, double perSecond) {
        row(String.format(Locale.ROOT, "| %s | 16 | %,.0f | | | | |", name, perSecond));
    }

    /** The floor is NaN for a case that is not held against one. */
    void add(String name, int connections, Driver.Result result, double floor) {
        row(String.format(
                Locale.ROOT,
                "| %s | %d | %,.0f | %s | %s | %s | %s |",
                name,
                connections,
                result.perSecond(),
                known("%.0f%%", 100 * result.perSecond() / floor),
                known("%.2f", result.median()),
                known("%.2f", result.p99()),
                known("%.3f", result.cpu())));
    }

    void note(String note) {
        notes.add(note);
        progress(note);
    }

    static void progress(String text) {
        System.err.println(text);
    }

    void print() {
        System.out.println();
        System.out.println("| Case | Connections | Per second | Of the floor | p50, ms | p99, ms | Server CPU, ms |");
        System.out.println("|---|--:|--:|--:|--:|--:|--:|");
        rows.forEach(System.out::println);
        System.out.println();
        notes.forEach(System.out::println);
    }

    private void row(String row) {
        rows.add(row);
        progress(row);
    }

    private static String known(String format, double value) {
        return Double.isNaN(value) ? "" : String.format(Locale.ROOT, format, value);
    }
}
