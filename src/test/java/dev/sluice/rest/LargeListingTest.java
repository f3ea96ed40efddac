package dev.sluice.rest;

import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.SqlStatements;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashSet;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class LargeListingTest extends InNewSchema {
    private static final int TABLES = 10_000;

    @Inject
    DataSource database;

    @AfterEach
    void leaveTheSharedDatabaseSmall() throws SQLException {
        execute(
                "delete from tables where name like 'copy%' and schema_id = (select schema_id from tables where id = ?::uuid)");
    }

    @Test
    void tenThousandTablesAreStreamedWithoutAQueryForEach() throws SQLException {
        schema.externalTable("original");
        execute("""
                insert into tables
                select copy.* from tables t, generate_series(2, %d) n, jsonb_populate_record(t, jsonb_build_object(
                    'id', gen_random_uuid(), 'name', 'copy' || n, 'name_key', 'copy' || n, 'location', t.location || '-' || n)) copy
                where t.id = ?::uuid
                """.formatted(TABLES));

        int statements = SqlStatements.during(() -> {
            Response reply = schema.listTables();
            assertThat(reply.header("Transfer-Encoding")).isEqualTo("chunked");
            assertThat(new HashSet<>(ok(reply).findValuesAsText("table_id"))).hasSize(TABLES);
        });

        assertThat(statements).isBetween(2, TABLES / 40);
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, schema.table("original").id());
            statement.executeUpdate();
        }
    }
}
