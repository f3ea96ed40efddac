package dev.sluice.postgres.sql;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.result.ResultIterable;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;

/** A statement and its named parameters. It holds a connection only while it runs, and fails as {@link SqlErrors} says. */
public final class NamedStatement {
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Jdbi jdbi;
    private final String text;
    private final Map<String, @Nullable Object> parameters = new HashMap<>();

    NamedStatement(Jdbi jdbi, String text) {
        this.jdbi = jdbi;
        this.text = text;
    }

    /** Binds {@code :name}, and the value's accessors as {@code :name.id}. */
    public NamedStatement bind(String name, @Nullable Object value) {
        parameters.put(name, value);
        return this;
    }

    public NamedStatement bindAll(Map<String, @Nullable Object> values) {
        parameters.putAll(values);
        return this;
    }

    /** Returns the number of rows that an insert, update or delete has changed. */
    public int execute() {
        return run(Handle::createUpdate, Update::execute);
    }

    public boolean changesRows() {
        return execute() > 0;
    }

    public boolean hasRows() {
        return first(row -> true).isPresent();
    }

    public <T> List<T> list(RowReader<T> reader) {
        return run(
                Handle::createQuery,
                query -> query.map((row, context) -> reader.read(row)).list());
    }

    /** A record is filled from the columns that have its components' names. Any other type is read from the first column. */
    public <T> List<T> list(Class<T> type) {
        return run(Handle::createQuery, query -> rowsOf(query, type).list());
    }

    public <T> Optional<T> first(RowReader<T> reader) {
        return list(reader).stream().findFirst();
    }

    public <T> Optional<T> first(Class<T> type) {
        return list(type).stream().findFirst();
    }

    public <T> T one(Class<T> type) {
        return first(type).orElseThrow();
    }

    private static <T> ResultIterable<T> rowsOf(Query query, Class<T> type) {
        return type.isRecord() ? query.map(ConstructorMapper.of(type)) : query.mapTo(type);
    }

    private <S extends SqlStatement<S>, T> T run(BiFunction<Handle, String, S> create, Function<S, T> result) {
        try (Handle handle = jdbi.open();
                S statement = create.apply(handle, text)) {
            parameters.forEach((name, value) -> {
                statement.bind(name, value);
                if (value != null) {
                    statement.bindMethods(name, value);
                }
            });
            return result.apply(statement);
        } catch (JdbiException e) {
            throw SqlErrors.translate(e, text);
        }
    }
}
