package dev.sluice.faults;

import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * How a table ended up, from version 1 on.
 *
 * @param ratified the staged file of each version, as the database has it
 * @param published for each version in the log, the staged file of that version whose bytes it has
 */
record Outcome(NavigableMap<Long, String> ratified, Map<Long, String> published) {
    static Outcome of(ManagedTable table, TestDatabase database) throws SQLException, IOException {
        NavigableMap<Long, String> ratified = new TreeMap<>();
        try (Connection connection = database.dataSource().getConnection();
                PreparedStatement query = connection.prepareStatement(
                        "select version, file_name from commits where table_id = ?::uuid and version > 0")) {
            query.setString(1, table.id());
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    ratified.put(rows.getLong(1), rows.getString(2));
                }
            }
        }
        Map<Long, String> published = new HashMap<>();
        try (DirectoryStream<Path> log =
                Files.newDirectoryStream(table.log().published(0).getParent(), "[0-9]*.json")) {
            for (Path file : log) {
                long version = Long.parseLong(file.getFileName().toString().replace(".json", ""));
                String staged = ratified.get(version);
                boolean same =
                        staged != null && Files.mismatch(file, table.log().staged(staged)) < 0;
                published.put(version, same ? staged : "other bytes");
            }
        }
        published.remove(0L);
        return new Outcome(ratified, published);
    }
}
