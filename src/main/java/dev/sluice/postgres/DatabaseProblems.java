package dev.sluice.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.flywaydb.core.api.FlywayException;
import org.postgresql.Driver;

/** Explains, in the operator's words, why a database cannot be used. No message repeats a password. */
public final class DatabaseProblems {
    private static final String TIMEOUT_SECONDS = "10";
    private static final Pattern UNKNOWN_MIGRATION =
            Pattern.compile("applied migration not resolved locally: ([0-9]+)");

    private DatabaseProblems() {}

    /** Empty if the database can be reached and meets the {@link DatabaseRequirements}. */
    public static Optional<String> connectingTo(String url, Optional<String> username, Optional<String> password) {
        Properties properties = new Properties();
        username.ifPresent(value -> properties.setProperty("user", value));
        password.ifPresent(value -> properties.setProperty("password", value));
        properties.setProperty("loginTimeout", TIMEOUT_SECONDS);
        properties.setProperty("socketTimeout", TIMEOUT_SECONDS);
        String address = url.replaceFirst("(?s)\\?.*", "");
        // The driver would take the libpq form, user:password@host, for a host name, and quote it in its error.
        if (!url.startsWith("jdbc:postgresql:") || address.contains("@") || Driver.parseURL(url, null) == null) {
            return Optional.of("QUARKUS_DATASOURCE_JDBC_URL must have the form jdbc:postgresql://host:5432/database."
                    + " Give the user and password in QUARKUS_DATASOURCE_USERNAME and QUARKUS_DATASOURCE_PASSWORD.");
        }
        try (Connection first = new Driver().connect(url, properties);
                Connection second = new Driver().connect(url, properties)) {
            return DatabaseRequirements.firstUnmet(first, second)
                    .map(problem -> "The database at %s %s".formatted(address, problem));
        } catch (SQLException e) {
            return Optional.of(explain(address, e));
        }
    }

    /** Empty unless the failure comes from bringing the schema up to date. */
    public static Optional<String> migrating(Throwable failure) {
        if (!(failure instanceof FlywayException)) {
            return Optional.empty();
        }
        Matcher unknown = UNKNOWN_MIGRATION.matcher(String.valueOf(failure.getMessage()));
        if (unknown.find()) {
            return Optional.of(
                    ("The database is newer than this server: it has migration %s, which this release does not"
                                    + " know. Run the newer release, or restore the backup from before the upgrade.")
                            .formatted(unknown.group(1)));
        }
        Throwable cause = failure.getCause();
        while (cause != null && !(cause instanceof SQLException)) {
            cause = cause.getCause();
        }
        return Optional.of(("Its tables could not be created or upgraded (%s). Sluice needs a schema of its own, which"
                        + " QUARKUS_DATASOURCE_USERNAME may create tables in.")
                .formatted(reason(cause == null ? failure : cause)));
    }

    private static String explain(String address, SQLException failure) {
        String advice = switch (String.valueOf(failure.getSQLState())) {
            case "28000", "28P01", "08004" ->
                "The database at %s refused the login (%s). Check QUARKUS_DATASOURCE_USERNAME and QUARKUS_DATASOURCE_PASSWORD.";
            case "3D000" -> "There is no database at %s (%s). Create it, or correct QUARKUS_DATASOURCE_JDBC_URL.";
            default ->
                "The database at %s cannot be reached (%s). Check that it is running, and QUARKUS_DATASOURCE_JDBC_URL.";
        };
        return advice.formatted(address, reason(failure));
    }

    /** The first sentence. What follows is advice on the driver's or Flyway's own settings. */
    private static String reason(Throwable failure) {
        return String.valueOf(failure.getMessage())
                .strip()
                .replaceFirst("^(FATAL|ERROR): ", "")
                .replaceFirst("(?s)(\\.\\s|\\.$|\\n).*", "");
    }
}
