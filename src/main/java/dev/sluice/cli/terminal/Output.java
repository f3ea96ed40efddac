package dev.sluice.cli.terminal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Prints results on standard output, as text or as one JSON value. Notes go to standard error, so that a pipe gets none. */
public record Output(Terminal terminal, boolean json) {
    private static final String GAP = "  ";

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    public void list(Stream<JsonNode> entries, Column... columns) {
        if (json) {
            String separator = "[";
            for (Iterator<JsonNode> rest = entries.iterator(); rest.hasNext(); separator = ",") {
                terminal.out()
                        .print(separator + "\n  " + Printable.text(rest.next().toString()));
            }
            terminal.out().println(separator.equals("[") ? "[]" : "\n]");
            return;
        }
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.of(columns).map(Column::title).toList());
        entries.forEach(entry -> rows.add(
                Stream.of(columns).map(column -> column.cell().apply(entry)).toList()));
        if (rows.size() == 1) {
            note("None.");
        } else {
            align(rows);
        }
    }

    /** At most so many, or all for 0. It says if there are more. */
    public void list(Stream<JsonNode> entries, int limit, Column... columns) {
        if (limit == 0) {
            list(entries, columns);
            return;
        }
        List<JsonNode> first = entries.limit(limit + 1L).toList();
        list(first.stream().limit(limit), columns);
        if (first.size() > limit) {
            note("These are the first " + limit + ". For all, add --limit 0.");
        }
    }

    /** One object, a line for each field that has a value. */
    public void describe(JsonNode reply, Column... fields) {
        if (json) {
            printJson(reply);
            return;
        }
        align(Stream.of(fields)
                .map(field -> List.of(field.title(), field.cell().apply(reply)))
                .filter(row -> !row.get(1).isEmpty())
                .toList());
    }

    /** A further table after {@link #describe}, whose JSON already holds it. */
    public void section(Stream<JsonNode> entries, Column... columns) {
        List<JsonNode> all = entries.toList();
        if (!json && !all.isEmpty()) {
            terminal.out().println();
            list(all.stream(), columns);
        }
    }

    /** The outcome of a change. */
    public void done(JsonNode reply, String sentence) {
        if (json) {
            printJson(reply);
        } else {
            terminal.out().println(Printable.line(sentence));
        }
    }

    public void text(String text) {
        terminal.out().print(Printable.text(text));
    }

    public void warnings(JsonNode reply) {
        reply.path("warnings").forEach(warning -> warning(warning.asText()));
    }

    public void warning(String sentence) {
        note("Warning: " + sentence);
    }

    public void note(String sentence) {
        terminal.out().flush();
        terminal.err().println(Printable.line(sentence));
        terminal.err().flush();
    }

    private void printJson(JsonNode reply) {
        terminal.out().println(Printable.text(reply.toPrettyString()));
    }

    private void align(List<List<String>> raw) {
        List<List<String>> rows = raw.stream()
                .map(row -> row.stream().map(Printable::line).toList())
                .toList();
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        for (List<String> row : rows) {
            Arrays.setAll(widths, at -> Math.max(widths[at], Printable.width(row.get(at))));
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int at = 0; at < widths.length - 1; at++) {
                line.append(row.get(at))
                        .append(" ".repeat(widths[at] - Printable.width(row.get(at))))
                        .append(GAP);
            }
            terminal.out()
                    .println(line.append(row.get(widths.length - 1)).toString().stripTrailing());
        }
    }
}
