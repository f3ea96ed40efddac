package dev.sluice.postgres.sql;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Runs statements and transactions, and turns their failures into errors that hold no SQL. */
@Singleton
public final class Sql {
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    public interface RowVisitor {
        void visit(ResultSet row) throws SQLException;
    }

    private final DataSource dataSource;

    Sql(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    /** Joins the current {@link #transaction}, if there is one. */
    public void forEach(String statement, RowVisitor visitor, @Nullable Object... parameters) {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, parameters);
            try (ResultSet rows = prepared.executeQuery()) {
                while (rows.next()) {
                    visitor.visit(rows);
                }
            }
        } catch (SQLException e) {
            throw SqlErrors.translate(e);
        }
    }

    public <T> List<T> query(String statement, RowReader<T> reader, @Nullable Object... parameters) {
        List<T> results = new ArrayList<>();
        forEach(statement, row -> results.add(reader.read(row)), parameters);
        return results;
    }

    public <T> Optional<T> first(String statement, RowReader<T> reader, @Nullable Object... parameters) {
        return query(statement, reader, parameters).stream().findFirst();
    }

    /** Whether a query finds a row. */
    public boolean finds(String statement, @Nullable Object... parameters) {
        return !query(statement, row -> true, parameters).isEmpty();
    }

    /** Returns the number of rows changed. */
    public int update(String statement, @Nullable Object... parameters) {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, parameters);
            return prepared.executeUpdate();
        } catch (SQLException e) {
            throw SqlErrors.translate(e);
        }
    }

    public <T> T transaction(Supplier<T> work) {
        try {
            return QuarkusTransaction.joiningExisting().call(work::get);
        } catch (RuntimeException e) {
            throw SqlErrors.translateCause(e);
        }
    }

    public void run(Runnable work) {
        transaction(() -> {
            work.run();
            return true;
        });
    }

    private static void bind(PreparedStatement prepared, @Nullable Object[] parameters) throws SQLException {
        for (int index = 0; index < parameters.length; index++) {
            prepared.setObject(index + 1, parameters[index]);
        }
    }
}
