package dev.sluice.postgres;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** What Sluice needs of a database. The checks only read, so a database or a pooler that fails one is left as it was. */
final class DatabaseRequirements {
    private static final int OLDEST_VERSION = 13;

    /** A busy pooler could give a client the same session a few times by chance. */
    private static final int SESSION_PROBES = 10;

    private DatabaseRequirements() {}

    /** Takes two connections to one database. The result completes the sentence "The database at ...". */
    static Optional<String> firstUnmet(Connection connection, Connection other) throws SQLException {
        if (shareSessions(connection, other)) {
            return Optional.of("is behind a pooler in transaction or statement mode, where Sluice's timeouts and"
                    + " planner settings would pass to other clients. Use session mode (in PgBouncer,"
                    + " pool_mode = session), or point QUARKUS_DATASOURCE_JDBC_URL at PostgreSQL itself.");
        }
        int version = connection.getMetaData().getDatabaseMajorVersion();
        if (version < OLDEST_VERSION) {
            return Optional.of("runs PostgreSQL %d. Sluice needs %d or later.".formatted(version, OLDEST_VERSION));
        }
        if (value(connection, "select pg_is_in_recovery()::text").equals("true")) {
            return Optional.of("is a read-only standby. Point QUARKUS_DATASOURCE_JDBC_URL at the primary, or list"
                    + " every host in it and add targetServerType=primary.");
        }
        if (value(connection, "show transaction_read_only").equals("on")) {
            return Optional.of("is read-only. Turn default_transaction_read_only off for Sluice's user.");
        }
        String encoding = value(connection, "show server_encoding");
        if (!encoding.equals("UTF8")) {
            return Optional.of(("has the encoding %s, and Sluice needs UTF8 to store any name or comment. Make a"
                            + " database with createdb --encoding=UTF8 --template=template0, and restore a dump"
                            + " of this one into it if it has tables.")
                    .formatted(encoding));
        }
        return Optional.empty();
    }

    /**
     * A pooler does not tell its clients its mode, so this watches which server process runs each statement. A pooler
     * that reuses the latest session gives both clients the same one, and a pooler that rotates them gives one client several.
     */
    private static boolean shareSessions(Connection first, Connection second) throws SQLException {
        Set<String> ofFirst = new HashSet<>();
        Set<String> ofSecond = new HashSet<>();
        for (int probe = 0; probe < SESSION_PROBES; probe++) {
            ofFirst.add(session(first));
            ofFirst.add(session(first));
            ofSecond.add(session(second));
        }
        return ofFirst.size() > 1 || ofSecond.size() > 1 || ofFirst.equals(ofSecond);
    }

    private static String session(Connection connection) throws SQLException {
        return value(connection, "select pg_backend_pid()");
    }

    /** A plain statement, because a prepared one would stay behind in a pooled session. */
    private static String value(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getString(1);
        }
    }
}
