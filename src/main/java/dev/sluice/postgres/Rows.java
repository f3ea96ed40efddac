package dev.sluice.postgres;

import dev.sluice.model.Stamp;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Reads the kinds of column that many tables have. */
final class Rows {
    private Rows() {}

    static Stamp created(ResultSet row) throws SQLException {
        return new Stamp(row.getString("created_by"), row.getLong("created_at"));
    }

    static Stamp updated(ResultSet row) throws SQLException {
        return new Stamp(row.getString("updated_by"), row.getLong("updated_at"));
    }

    static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }
}
