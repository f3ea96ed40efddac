package dev.sluice.hooks;

import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.Receiver.Answer;
import dev.sluice.testing.Receiver.Request;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** Answers as Airflow's REST API describes, and refuses what it refuses: v1 for Airflow 2, v2 for Airflow 3. It runs no DAG. */
final class AirflowStandIn implements Function<Request, Answer> {
    private static final String TOKEN = "a.json.web-token";
    private static final Set<String> V1_FIELDS = Set.of(
            "dag_run_id", "logical_date", "execution_date", "data_interval_start", "data_interval_end", "conf", "note");
    private static final Set<String> V2_FIELDS = Set.of(
            "dag_run_id", "logical_date", "run_after", "data_interval_start", "data_interval_end", "conf", "note");

    final Map<String, JsonNode> runs = new ConcurrentHashMap<>();
    final List<Instant> logicalDates = new CopyOnWriteArrayList<>();
    private final boolean v2;
    private final Deque<String> states;

    /** Each look at a run finds the next state; {@code outage} is a 503. */
    AirflowStandIn(int major, String... states) {
        this.v2 = major == 3;
        this.states = new ArrayDeque<>(List.of(states));
    }

    @Override
    public synchronized Answer apply(Request request) {
        String route = request.method() + " " + request.url();
        String dagRuns = (v2 ? "/api/v2" : "/api/v1") + "/dags/rebuild_reports/dagRuns";
        if (v2 && route.equals("GET /api/v2/version")) {
            return answer(200, "version", "3.1.0");
        }
        if (request.method().equals("POST") && !"application/json".equals(request.header("Content-Type"))) {
            return answer(415, "detail", "not JSON");
        }
        if (v2 && route.equals("POST /auth/token")) {
            return request.json().equals(object("username", "sluice", "password", HooksProfile.AIRFLOW_PASSWORD))
                    ? answer(201, "access_token", TOKEN)
                    : answer(401, "detail", "refused " + request.body());
        }
        if (!request.url().getPath().startsWith(dagRuns)) {
            return answer(404, "detail", "no such route");
        }
        String basic = Base64.getEncoder()
                .encodeToString(("sluice:" + HooksProfile.AIRFLOW_PASSWORD).getBytes(StandardCharsets.UTF_8));
        if (!(v2 ? "Bearer " + TOKEN : "Basic " + basic).equals(request.header("Authorization"))) {
            return answer(401, "detail", "refused " + request.header("Authorization"));
        }
        if (route.equals("POST " + dagRuns)) {
            return trigger(request.json());
        }
        if (runs.keySet().stream().noneMatch(id -> route.equals("GET " + dagRuns + "/" + id))) {
            return answer(404, "detail", "no such run");
        }
        String state = states.size() > 1 ? states.remove() : states.element();
        return answer(state.equals("outage") ? 503 : 200, "state", state);
    }

    private Answer trigger(JsonNode body) {
        String id = body.path("dag_run_id").asText();
        if (!body.propertyStream().map(Map.Entry::getKey).allMatch((v2 ? V2_FIELDS : V1_FIELDS)::contains)
                || (v2 && !body.has("logical_date"))
                || !body.path("conf").isObject()
                || !id.matches("[A-Za-z0-9_.~:+-]{1,250}")) {
            return answer(v2 ? 422 : 400, "detail", "invalid body");
        }
        Instant date = body.hasNonNull("logical_date")
                ? Instant.parse(body.get("logical_date").asText())
                : null;
        if (runs.containsKey(id) || logicalDates.contains(date)) {
            return answer(409, "detail", "exists");
        }
        if (date != null) {
            logicalDates.add(date);
        }
        runs.put(id, body.get("conf"));
        return answer(200, "state", "queued");
    }

    private static Answer answer(int status, String key, String value) {
        return new Answer(status, object(key, value).toString());
    }
}
