package dev.sluice.rest.admin;

import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Location;
import dev.sluice.rest.KebabCase;
import dev.sluice.storage.check.StoreChecks;
import dev.sluice.storage.check.StoreReport;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a store. A check that finds a fault has still been carried out, so it is answered with 200. */
@Path(Routes.SLUICE + "/store-checks")
public class StoreChecksResource {
    @KebabCase
    public record Reply(String url, boolean passed, List<Step> steps) {}

    @KebabCase
    public record Step(
            StoreReport.Actor actor,
            String name,
            StoreReport.Outcome outcome,
            @Nullable String problem,
            @Nullable String remedy) {
        static Step of(StoreReport.Step step) {
            return new Step(step.actor(), step.name(), step.outcome(), step.problem(), step.remedy());
        }
    }

    private final StoreChecks checks;
    private final CurrentCaller caller;

    StoreChecksResource(StoreChecks checks, CurrentCaller caller) {
        this.checks = checks;
        this.caller = caller;
    }

    @POST
    public Reply check(JsonValue request) {
        StrictRequest.requireKnown(request, List.of("url"));
        StoreReport report =
                checks.check(caller.get(), request.get("url").orNull(url -> url.parsed(Location::parseRoot)));
        return new Reply(
                report.url().toString(),
                report.passed(),
                report.steps().stream().map(Step::of).toList());
    }
}
