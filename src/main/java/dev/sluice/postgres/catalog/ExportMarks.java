package dev.sluice.postgres.catalog;

import dev.sluice.model.ExportMark;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The part of a table's one statement that tells of its exports. */
final class ExportMarks {
    static final String COLUMN = """
            array_to_string(array(
                select concat_ws(' ', x.id, x.pinned_version is not null, x.exported_version)
                from exports x where x.table_id = t.id and not x.removing), ',') as export_marks
            """;

    private ExportMarks() {}

    static List<ExportMark> read(ResultSet row) throws SQLException {
        String marks = row.getString("export_marks");
        return marks.isEmpty()
                ? List.of()
                : Stream.of(marks.split(",", -1)).map(ExportMarks::parse).toList();
    }

    private static ExportMark parse(String mark) {
        String[] fields = mark.split(" ", -1);
        return new ExportMark(
                UUID.fromString(fields[0]), fields[1].equals("t"), fields.length > 2 ? Long.valueOf(fields[2]) : null);
    }
}
