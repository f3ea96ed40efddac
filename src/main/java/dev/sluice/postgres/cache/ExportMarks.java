package dev.sluice.postgres.cache;

import dev.sluice.model.ExportMark;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A table's export marks as one column of text. */
public final class ExportMarks {
    /** The mark of an export x. */
    static final String ONE = "concat_ws(' ', x.id, x.pinned_version is not null, x.exported_version)";

    /** The column, for a table t. */
    public static final String SQL = "array_to_string(array(select " + ONE
            + " from exports x where x.table_id = t.id and not x.removing), ',') as export_marks\n";

    private ExportMarks() {}

    public static List<ExportMark> parse(String marks) {
        return marks.isEmpty()
                ? List.of()
                : Stream.of(marks.split(",", -1)).map(ExportMarks::parseOne).toList();
    }

    static String join(String marks, String more) {
        return marks + "," + more;
    }

    private static ExportMark parseOne(String mark) {
        String[] fields = mark.split(" ", -1);
        return new ExportMark(
                UUID.fromString(fields[0]), fields[1].equals("t"), fields.length > 2 ? Long.valueOf(fields[2]) : null);
    }
}
