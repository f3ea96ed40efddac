package dev.sluice.postgres.sql;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import dev.sluice.postgres.sql.Sql.RowReader;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jboss.logging.Logger;

/** A query for at most one row, which can also answer many sets of parameters in one statement. */
public final class Lookup<T> implements StatementBatcher.Work<Lookup.Asked<T>, Optional<T>> {
    private static final Logger LOG = Logger.getLogger(Lookup.class);

    /** The offset keeps the planner from trading the query's index probes for scans. */
    private static final String TOGETHER =
            "select asked.place, found.* from json_to_recordset(?::json) asked (place int%s), lateral (%s offset 0) found";

    private static final Map<Class<?>, String> SQL_TYPES =
            Map.of(String.class, "text", String[].class, "text[]", UUID.class, "uuid", byte[].class, "bytea");

    public record Asked<T>(RowReader<T> reader, List<Object> parameters) {}

    private final Sql sql;
    private final String single;
    private final String together;

    /** The query's question marks must all be parameters, and the sample must have their types. */
    public Lookup(Sql sql, String query, List<Object> sample) {
        String[] parts = query.split("\\?", -1);
        StringBuilder columns = new StringBuilder();
        StringBuilder correlated = new StringBuilder(parts[0]);
        for (int index = 0; index < sample.size(); index++) {
            columns.append(", p" + index + " " + SQL_TYPES.get(sample.get(index).getClass()));
            correlated.append("asked.p" + index).append(parts[index + 1]);
        }
        this.sql = sql;
        this.single = query;
        this.together = TOGETHER.formatted(columns, correlated);
    }

    @Override
    public Optional<T> alone(Asked<T> asked) {
        return sql.first(single, asked.reader(), asked.parameters().toArray());
    }

    @Override
    public Map<Integer, Optional<T>> together(List<Asked<T>> group) {
        Map<Integer, Optional<T>> answers = new HashMap<>();
        for (int place = 0; place < group.size(); place++) {
            answers.put(place, Optional.empty());
        }
        try {
            sql.forEach(together, row -> answer(row, group, answers), json(group));
            return answers;
        } catch (RuntimeException e) {
            // One member's bad value or cancelled thread must not fail the others. An outage would only make each wait
            // again.
            if (e instanceof CatalogException && !Thread.currentThread().isInterrupted()) {
                throw e;
            }
            LOG.warnf(e, "A lookup for %d requests failed. Each now goes alone.", group.size());
            return Map.of();
        }
    }

    private void answer(ResultSet row, List<Asked<T>> group, Map<Integer, Optional<T>> answers) throws SQLException {
        int place = row.getInt("place");
        try {
            answers.put(place, Optional.of(group.get(place).reader().read(row)));
        } catch (CatalogException refusal) {
            // Alone, the member meets its refusal again, on its own thread.
            answers.remove(place);
        }
    }

    private String json(List<Asked<T>> group) {
        ArrayNode rows = Json.MAPPER.createArrayNode();
        for (int place = 0; place < group.size(); place++) {
            ObjectNode row = rows.addObject().put("place", place);
            List<Object> parameters = group.get(place).parameters();
            for (int index = 0; index < parameters.size(); index++) {
                Object value = parameters.get(index);
                row.putPOJO(
                        "p" + index,
                        value instanceof byte[] bytes ? "\\x" + HexFormat.of().formatHex(bytes) : value);
            }
        }
        return Json.write(rows);
    }
}
