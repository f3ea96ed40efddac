package dev.sluice.postgres.sql;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import dev.sluice.postgres.sql.NamedStatement.RowReader;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;

/**
 * A query for at most one row, in a form for one request and a form for a batch.
 *
 * @param single takes a request's parameters as {@code :asked}
 * @param batched takes the JSON array {@code :requests}, and returns each request's {@code place} in it with its row
 */
public record Lookup<T>(Database database, String single, String batched)
        implements StatementBatcher.Work<Lookup.Asked<T>, Optional<T>> {
    private static final Logger LOG = Logger.getLogger(Lookup.class);

    public record Asked<T>(RowReader<T> reader, Map<String, Object> parameters) {}

    @Override
    public Optional<T> alone(Asked<T> asked) {
        return database.sql(single).bind("asked", asked.parameters()).first(asked.reader());
    }

    @Override
    public Map<Integer, Optional<T>> together(List<Asked<T>> batch) {
        Map<Integer, Optional<T>> answers = new HashMap<>();
        for (int place = 0; place < batch.size(); place++) {
            answers.put(place, Optional.empty());
        }
        try {
            database.sql(batched).bind("requests", json(batch)).list(row -> answer(row, batch, answers));
            return answers;
        } catch (RuntimeException e) {
            // One request's bad value or interrupted thread must not fail the others. In an outage, though, running
            // each alone would only make it wait again.
            if (e instanceof CatalogException && !Thread.currentThread().isInterrupted()) {
                throw e;
            }
            LOG.warnf(e, "A lookup for %d requests failed. Each now goes alone.", batch.size());
            return Map.of();
        }
    }

    private int answer(ResultSet row, List<Asked<T>> batch, Map<Integer, Optional<T>> answers) throws SQLException {
        int place = row.getInt("place");
        try {
            answers.put(place, Optional.of(batch.get(place).reader().read(row)));
        } catch (CatalogException refusal) {
            // Without an answer the request runs alone, and gets the refusal on its own thread.
            answers.remove(place);
        }
        return place;
    }

    private String json(List<Asked<T>> batch) {
        ArrayNode requests = Json.MAPPER.createArrayNode();
        for (int place = 0; place < batch.size(); place++) {
            batch.get(place).parameters().forEach(requests.addObject().put("place", place)::putPOJO);
        }
        return Json.write(requests);
    }
}
