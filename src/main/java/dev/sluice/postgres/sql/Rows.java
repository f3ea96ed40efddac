package dev.sluice.postgres.sql;

import dev.sluice.model.Stamp;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Reads the kinds of column that many tables have. */
public final class Rows {
    private Rows() {}

    public static Stamp created(ResultSet row) throws SQLException {
        return new Stamp(row.getString("created_by"), row.getLong("created_at"));
    }

    public static Stamp updated(ResultSet row) throws SQLException {
        return new Stamp(row.getString("updated_by"), row.getLong("updated_at"));
    }

    public static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }
}
