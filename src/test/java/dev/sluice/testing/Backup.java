package dev.sluice.testing;

import io.quarkus.arc.Arc;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;

/** One table's rows in the database of the running Quarkus test, as a dump would hold them. Storage is no part of it. */
public record Backup(UUID tableId, Map<String, String> rowsByRelation) {
    private static final Map<String, String> KEYS =
            Map.of("tables", "id", "commits", "table_id", "exports", "table_id");

    public static Backup of(String tableId) {
        UUID id = UUID.fromString(tableId);
        Map<String, String> rows = new HashMap<>();
        inTransaction(connection -> {
            connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            for (Map.Entry<String, String> key : KEYS.entrySet()) {
                try (PreparedStatement read =
                        connection.prepareStatement("select coalesce(json_agg(r), '[]') from %s r where %s = ?"
                                .formatted(key.getKey(), key.getValue()))) {
                    read.setObject(1, id);
                    try (ResultSet result = read.executeQuery()) {
                        result.next();
                        rows.put(key.getKey(), result.getString(1));
                    }
                }
            }
        });
        return new Backup(id, rows);
    }

    /** A dump from before the table was staged. */
    public static Backup without(String tableId) {
        return new Backup(UUID.fromString(tableId), Map.of());
    }

    /** The table's tasks do not come back, so that no publisher races the test. */
    public void restore() {
        inTransaction(connection -> {
            run(connection, "delete from tasks where table_id = ?", tableId);
            for (Map.Entry<String, String> key : KEYS.entrySet()) {
                run(connection, "delete from %s where %s = ?".formatted(key.getKey(), key.getValue()), tableId);
                run(
                        connection,
                        "insert into %1$s select * from json_populate_recordset(null::%1$s, ?::json)"
                                .formatted(key.getKey()),
                        rowsByRelation.getOrDefault(key.getKey(), "[]"));
            }
        });
    }

    /** Runs a statement of the test's own, to put the database into a state that no request can. */
    public static void execute(String statement, Object... parameters) {
        inTransaction(connection -> run(connection, statement, parameters));
    }

    private interface Work {
        void run(Connection connection) throws SQLException;
    }

    private static void inTransaction(Work work) {
        try (Connection connection =
                Arc.container().select(DataSource.class).get().getConnection()) {
            connection.setAutoCommit(false);
            work.run(connection);
            connection.commit();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void run(Connection connection, String statement, Object... parameters) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            for (int index = 0; index < parameters.length; index++) {
                prepared.setObject(index + 1, parameters[index]);
            }
            prepared.execute();
        }
    }
}
