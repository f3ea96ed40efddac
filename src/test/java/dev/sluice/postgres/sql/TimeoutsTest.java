package dev.sluice.postgres.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TimeoutsTest {
    @Inject
    DataSource pool;

    @Test
    void bothEndsOfAPooledConnectionGiveUpInTime() throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement();
                ResultSet settings = statement.executeQuery(
                        "select current_setting('statement_timeout'), current_setting('idle_in_transaction_session_timeout')")) {
            settings.next();

            assertThat(List.of(settings.getString(1), settings.getString(2))).containsExactly("20s", "10s");
            assertThat(connection.getNetworkTimeout()).isEqualTo(30_000);
        }
    }
}
