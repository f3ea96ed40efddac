package dev.sluice.rest.admin;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.catalog.table.TableMetrics;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.rest.KebabCase;
import dev.sluice.rest.TableParams;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;

/** Serves the metrics that writers reported. */
@Path(Routes.SLUICE)
public class MetricsResource {
    public record Reports(List<Report> reports) {}

    @KebabCase
    record Report(long receivedTime, JsonNode report) {}

    private final TableMetrics metrics;
    private final CurrentCaller caller;

    MetricsResource(TableMetrics metrics, CurrentCaller caller) {
        this.metrics = metrics;
        this.caller = caller;
    }

    @GET
    @Path(Routes.TABLE + "/metrics")
    public Reports recent(@BeanParam TableParams table) {
        return new Reports(metrics.recent(caller.get(), table.name()).stream()
                .map(report -> new Report(report.receivedTime(), report.report()))
                .toList());
    }
}
