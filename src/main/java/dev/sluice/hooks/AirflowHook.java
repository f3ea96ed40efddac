package dev.sluice.hooks;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.hooks.file.HookProperties;
import dev.sluice.hooks.http.Call;
import dev.sluice.hooks.http.Outbound;
import dev.sluice.hooks.http.Reply;
import dev.sluice.hooks.library.UrlModule;
import dev.sluice.hooks.lua.Deadline;
import dev.sluice.hooks.runs.RunStatus;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Triggers one DAG run through Airflow's REST API: v1 of Airflow 2, or v2 of Airflow 3. */
final class AirflowHook {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
    private static final Duration MAX_PAUSE = Duration.ofSeconds(5);

    /** One logical date for each microsecond of the commit's millisecond. */
    private static final int MAX_LOGICAL_DATES = 1000;

    private final Outbound outbound;
    private final Step step;
    private final HookProperties.Airflow airflow;
    private final Deadline deadline;

    AirflowHook(Outbound outbound, Step step, HookProperties.Airflow airflow) {
        this.outbound = outbound;
        this.step = step;
        this.airflow = airflow;
        this.deadline = Deadline.after(step.timeout());
    }

    RunStatus run() {
        String password = step.secrets().hide(step.secrets().fill(airflow.password()));
        // The same at every attempt, so Airflow itself refuses a repeat.
        String runId = "sluice_" + step.hook().id() + "_" + step.invocation().runId();
        ObjectNode request = Json.object().put("dag_run_id", runId);
        ObjectNode event = EventView.forAirflow(step.invocation(), step.hook());
        request.putObject("conf").setAll((ObjectNode) airflow.conf());
        request.withObjectProperty("conf")
                .<ObjectNode>set("sluice_event", event)
                .set("lakeFS_event", event);
        if (step.invocation().mode() == HookInvocation.Mode.DRY) {
            outbound.requireAllowed(airflow.url());
            step.print("Not sent: a run of the DAG " + airflow.dagId() + "\n" + request + "\n");
            return RunStatus.SKIPPED;
        }

        String url = airflow.url().toString();
        String base = url.replaceFirst("(/api/v[12])?/*$", "");
        boolean v2 = url.startsWith(base + "/api/v2") || (!url.startsWith(base + "/api/v1") && servesV2(base));
        String authorization = v2 ? "Bearer " + token(base, password) : "Basic " + basic(password);
        String runs = base + (v2 ? "/api/v2" : "/api/v1") + "/dags/" + UrlModule.escape(airflow.dagId()) + "/dagRuns";
        Call status = Call.get(URI.create(runs + "/" + runId)).with("Authorization", authorization);
        Instant commitTime = Instant.parse(event.at("/commit/creation_date").asText());
        // Airflow 2 sets a run's logical date itself. Airflow 3 leaves it empty unless the request has one.
        String state = trigger(
                attempt -> {
                    if (v2) {
                        request.put(
                                "logical_date",
                                commitTime.plus(attempt, ChronoUnit.MICROS).toString());
                    }
                    return Call.post(URI.create(runs), Json.write(request)).with("Authorization", authorization);
                },
                status);
        step.print("The DAG run " + runId + " is " + state + ".\n");
        if (airflow.waits()) {
            waitFor(runId, state, status);
        }
        return RunStatus.COMPLETED;
    }

    /** Returns the run's state. A DAG has one run per logical date, so a conflict is retried with the next date. */
    private String trigger(IntFunction<Call> attempts, Call status) {
        for (int attempt = 0; attempt < MAX_LOGICAL_DATES; attempt++) {
            Reply triggered = send(attempts.apply(attempt));
            if (triggered.status() != 409) {
                return field(triggered, "state");
            }
            Reply own = send(status);
            if (own.status() != 404) {
                return field(own, "state");
            }
        }
        throw CatalogException.invalid("Airflow answered 409 for each of " + MAX_LOGICAL_DATES + " logical dates");
    }

    private void waitFor(String runId, String firstState, Call status) {
        String state = firstState;
        for (Duration pause = FIRST_PAUSE;
                !state.equals("success");
                pause = Collections.min(List.of(pause.multipliedBy(2), MAX_PAUSE))) {
            if (state.equals("failed")) {
                throw new Step.Refusal("the DAG run " + runId + " failed");
            }
            if (!deadline.sleep(pause)) {
                throw CatalogException.invalid("the DAG run " + runId + " " + deadline.overrun());
            }
            String next = field(sendQuietly(status), "state");
            if (!next.equals(state)) {
                step.print("The DAG run " + runId + " is " + next + ".\n");
            }
            state = next;
        }
    }

    /** Only Airflow 3 serves this route, and it needs no login. */
    private boolean servesV2(String base) {
        Reply reply = send(Call.get(URI.create(base + "/api/v2/version")));
        if (reply.status() >= 500) {
            throw CatalogException.invalid("Airflow answered " + reply);
        }
        return reply.isSuccess();
    }

    private String token(String base, String password) {
        String login =
                Json.write(Json.object().put("username", airflow.username()).put("password", password));
        return step.secrets().hide(field(send(Call.post(URI.create(base + "/auth/token"), login)), "access_token"));
    }

    private String basic(String password) {
        return step.secrets()
                .hide(Base64.getEncoder()
                        .encodeToString((airflow.username() + ":" + password).getBytes(StandardCharsets.UTF_8)));
    }

    private Reply send(Call call) {
        Reply reply = sendQuietly(call);
        step.print(call + " answered " + reply.status() + "\n");
        return reply;
    }

    private Reply sendQuietly(Call call) {
        return outbound.send(call.with("Accept", "application/json"), deadline);
    }

    private static String field(Reply reply, String name) {
        if (!reply.isSuccess()) {
            throw CatalogException.invalid("Airflow answered " + reply);
        }
        CatalogException notAirflow =
                CatalogException.invalid("the reply has no " + name + "; check that url is Airflow's address");
        try {
            return Optional.ofNullable(
                            Json.MAPPER.readTree(reply.text()).path(name).textValue())
                    .orElseThrow(() -> notAirflow);
        } catch (JsonProcessingException e) {
            throw notAirflow;
        }
    }
}
