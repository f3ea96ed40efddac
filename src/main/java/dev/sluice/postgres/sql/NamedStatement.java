package dev.sluice.postgres.sql;

import dev.sluice.model.Location;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A statement and its named parameters. It holds a connection only while it runs, and fails as {@link SqlErrors} says. */
public final class NamedStatement {
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private interface Execution<T> {
        T run(PreparedStatement statement) throws SQLException;
    }

    private final DataSource dataSource;
    private final ParsedSql sql;
    private final Map<String, @Nullable Object> parameters = new HashMap<>();

    NamedStatement(DataSource dataSource, ParsedSql sql) {
        this.dataSource = dataSource;
        this.sql = sql;
    }

    /**
     * Binds {@code :name}, and paths such as {@code :name.created.by} through the value's public accessors or map keys. An
     * enum, a location and a duration are sent as text, and a collection as an array of text.
     */
    public NamedStatement bind(String name, @Nullable Object value) {
        parameters.put(name, value);
        return this;
    }

    public NamedStatement bindAll(Map<String, @Nullable Object> values) {
        parameters.putAll(values);
        return this;
    }

    /** Returns the number of rows changed, or -1 if the statement ends in a query. */
    public int execute() {
        return run(statement -> statement.execute() ? -1 : statement.getUpdateCount());
    }

    public boolean changesRows() {
        return execute() > 0;
    }

    public boolean hasRows() {
        return first(row -> true).isPresent();
    }

    public <T> List<T> list(RowReader<T> reader) {
        return run(statement -> {
            try (ResultSet rows = statement.executeQuery()) {
                List<T> results = new ArrayList<>();
                while (rows.next()) {
                    results.add(reader.read(rows));
                }
                return results;
            }
        });
    }

    /** The values of the first column. */
    public <T> List<T> list(Class<T> type) {
        return list(row -> row.getObject(1, type));
    }

    public <T> Optional<T> first(RowReader<T> reader) {
        return list(reader).stream().findFirst();
    }

    public <T> T one(Class<T> type) {
        return list(type).get(0);
    }

    private <T> T run(Execution<T> execution) {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql.text())) {
            for (int index = 0; index < sql.names().size(); index++) {
                statement.setObject(index + 1, forJdbc(valueAt(sql.names().get(index))));
            }
            return execution.run(statement);
        } catch (SQLException e) {
            throw SqlErrors.translate(e);
        }
    }

    private @Nullable Object valueAt(String path) {
        int dot = path.lastIndexOf('.');
        if (dot < 0) {
            if (!parameters.containsKey(path)) {
                throw new IllegalStateException("Nothing is bound to :" + path);
            }
            return parameters.get(path);
        }
        Object owner = valueAt(path.substring(0, dot));
        return owner == null ? null : property(owner, path.substring(dot + 1));
    }

    private static @Nullable Object property(Object owner, String name) {
        try {
            return owner instanceof Map<?, ?> map
                    ? map.get(name)
                    : owner.getClass().getMethod(name).invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot read " + name + " of a " + owner.getClass(), e);
        }
    }

    private static @Nullable Object forJdbc(@Nullable Object value) {
        if (value instanceof Collection<?> values) {
            return values.stream().map(Object::toString).toArray(String[]::new);
        }
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        return value instanceof Location || value instanceof Duration ? value.toString() : value;
    }
}
