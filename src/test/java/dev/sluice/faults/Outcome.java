package dev.sluice.faults;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import javax.sql.DataSource;

/**
 * How a table ended up, from version 1 on.
 *
 * @param ratified the staged file of each version, as the database has it
 * @param published for each version in the log, the staged file of that version whose bytes it has
 */
record Outcome(NavigableMap<Long, String> ratified, Map<Long, String> published) {
    static Outcome of(Subject subject, DataSource database) throws SQLException, IOException {
        NavigableMap<Long, String> ratified = new TreeMap<>();
        try (Connection connection = database.getConnection();
                PreparedStatement query = connection.prepareStatement(
                        "select version, file_name from commits where table_id = ?::uuid and version > 0")) {
            query.setString(1, subject.table().id());
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    ratified.put(rows.getLong(1), rows.getString(2));
                }
            }
        }
        return new Outcome(ratified, subject.published());
    }
}
