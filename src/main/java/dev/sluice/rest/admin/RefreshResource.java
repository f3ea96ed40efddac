package dev.sluice.rest.admin;

import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.mirror.ExternalLogs;
import dev.sluice.mirror.LogReading;
import dev.sluice.rest.KebabCase;
import dev.sluice.rest.TableParams;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.jspecify.annotations.Nullable;

/** Refreshes an external table from its log, and reports the last refresh. */
@Path(Routes.SLUICE)
public class RefreshResource {
    enum State {
        PENDING,
        READ,
        UNREADABLE
    }

    @KebabCase
    public record Refresh(
            State state,
            @Nullable Long checkedTime,
            @Nullable Long version,
            @Nullable String problem) {
        static Refresh of(LogReading reading) {
            return new Refresh(
                    reading.problem() == null ? State.READ : State.UNREADABLE,
                    reading.readAt(),
                    reading.version(),
                    reading.problem());
        }
    }

    private final ExternalLogs logs;
    private final CurrentCaller caller;

    RefreshResource(ExternalLogs logs, CurrentCaller caller) {
        this.logs = logs;
        this.caller = caller;
    }

    @GET
    @Path(Routes.TABLE + "/refresh")
    public Refresh last(@BeanParam TableParams table) {
        return logs.lastReading(caller.get(), table.name())
                .map(Refresh::of)
                .orElseGet(() -> new Refresh(State.PENDING, null, null, null));
    }

    @POST
    @Path(Routes.TABLE + "/refresh")
    public Refresh now(@BeanParam TableParams table) {
        return Refresh.of(logs.refresh(caller.get(), table.name()));
    }
}
