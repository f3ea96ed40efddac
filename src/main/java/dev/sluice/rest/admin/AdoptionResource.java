package dev.sluice.rest.admin;

import dev.sluice.access.UpkeepAction.ReleaseTable;
import dev.sluice.adoption.Adoption;
import dev.sluice.adoption.Release;
import dev.sluice.adoption.TakeOver;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.model.JsonValue;
import dev.sluice.model.LateWriteChoice;
import dev.sluice.model.Name;
import dev.sluice.rest.CommitFields;
import dev.sluice.rest.TableParams;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves Delta tables into and out of the catalog's management. */
@Path(Routes.SLUICE)
public class AdoptionResource {
    private final Adoption adoption;
    private final Release release;
    private final TakeOver takeOver;
    private final CurrentCaller caller;

    AdoptionResource(Adoption adoption, Release release, TakeOver takeOver, CurrentCaller caller) {
        this.adoption = adoption;
        this.release = release;
        this.takeOver = takeOver;
        this.caller = caller;
    }

    @POST
    @Path(Routes.TABLE + "/adopt")
    public HandoverReply adopt(@BeanParam TableParams table, @Context UriInfo uri, @Nullable JsonValue body) {
        boolean dryRun = StrictRequest.parse(uri, body).dryRun();
        return HandoverReply.of(dryRun, adoption.adopt(caller.get(), table.name(), dryRun));
    }

    @POST
    @Path(Routes.TABLE + "/release")
    public HandoverReply release(@BeanParam TableParams table, @Context UriInfo uri, @Nullable JsonValue body) {
        StrictRequest request = StrictRequest.parse(uri, body, "writers-stopped", "skip-removed-files", "late-write");
        ReleaseTable wanted = new ReleaseTable(
                table.name(),
                request.dryRun(),
                request.fields().get("writers-stopped").or(JsonValue::bool, false),
                request.fields().get("skip-removed-files").or(JsonValue::bool, false),
                request.fields().get("late-write").orNull(choice -> choice.constant(LateWriteChoice.class)));
        return HandoverReply.of(request.dryRun(), release.release(caller.get(), wanted));
    }

    @POST
    @Path(Routes.TABLE + "/take-over")
    public HandoverReply takeOver(@BeanParam TableParams table, @Context UriInfo uri, @Nullable JsonValue body) {
        StrictRequest request = StrictRequest.parse(uri, body, "location", "commits", "comment", "discard-unlisted");
        JsonValue fields = request.fields();
        TakeOver.Request wanted = new TakeOver.Request(
                new Name(table.name().table()),
                fields.get("location").location(),
                fields.get("commits").or(commits -> commits.list(CommitFields::parse), List.of()),
                fields.get("comment").orNull(JsonValue::text),
                fields.get("discard-unlisted").or(JsonValue::bool, false),
                request.dryRun());
        return HandoverReply.of(
                request.dryRun(), takeOver.takeOver(caller.get(), table.name().parent(), wanted));
    }
}
