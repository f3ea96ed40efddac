package dev.sluice.postgres.sql;

import dev.sluice.model.Location;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.sql.Types;
import java.time.Duration;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.AbstractArgumentFactory;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.TemplateEngine;

/** The way in to the database: SQL statements through Jdbi, and the transactions that they share with Panache. */
@Singleton
public final class Database {
    private final Jdbi jdbi;

    Database(DataSource dataSource) {
        jdbi = Jdbi.create(dataSource)
                .setTemplateEngine(TemplateEngine.NOP)
                .registerArgument(new AsText<Location>() {})
                .registerArgument(new AsText<Duration>() {})
                .registerArrayType(Location.class, "text", Location::toString)
                // Flight recordings would otherwise hold the parameters, which include token hashes.
                .configure(SqlStatements.class, statements -> statements.setJfrParamMaxLength(0));
    }

    /** The statement joins the current {@link #transaction}, if there is one, and otherwise commits by itself. */
    public NamedStatement sql(String text) {
        return new NamedStatement(jdbi, text);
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

    /** For a type whose {@code toString} PostgreSQL can read. A duration is cast, as in {@code :pause::interval}. */
    private abstract static class AsText<T> extends AbstractArgumentFactory<T> {
        AsText() {
            super(Types.VARCHAR);
        }

        @Override
        protected Argument build(T value, ConfigRegistry config) {
            return (position, statement, context) -> statement.setString(position, value.toString());
        }
    }
}
