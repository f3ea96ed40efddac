package dev.sluice.postgres.sql;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * The way in to the database: SQL statements, and the transactions that they share with Panache. Jdbi is not used, because
 * it adds about a tenth to the time that the server takes to start.
 */
@Singleton
public record Database(DataSource dataSource) {
    /** The statement joins the current {@link #transaction}, if there is one, and otherwise commits by itself. */
    public NamedStatement sql(String text) {
        return new NamedStatement(dataSource, ParsedSql.of(text));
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
}
