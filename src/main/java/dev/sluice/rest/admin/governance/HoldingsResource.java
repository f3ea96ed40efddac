package dev.sluice.rest.admin.governance;

import dev.sluice.access.Grantee;
import dev.sluice.access.IdentityAction.TransferHoldings;
import dev.sluice.access.Privilege;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.identity.review.HoldingStore;
import dev.sluice.identity.review.Holdings;
import dev.sluice.model.JsonValue;
import dev.sluice.rest.KebabCase;
import dev.sluice.rest.Page;
import dev.sluice.rest.admin.PageParams;
import dev.sluice.rest.admin.StrictRequest;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a principal or a group owns and holds. */
@Path(Routes.SLUICE)
public class HoldingsResource {
    private static final int MAX_PAGE_SIZE = 1000;

    @KebabCase
    record Entry(
            String objectType,
            String object,
            @Nullable UUID objectId,
            boolean dropped,
            String grantee,
            boolean owner,
            List<String> privileges,
            List<String> hooks,
            List<String> exports) {
        static Entry of(HoldingStore.Holding holding) {
            return new Entry(
                    Labels.of(holding.object().type()),
                    holding.object().name(),
                    holding.object().id(),
                    holding.dropped(),
                    holding.grantee(),
                    holding.owns(),
                    holding.privileges().stream().map(Privilege::label).toList(),
                    holding.hooks(),
                    holding.exports());
        }
    }

    @KebabCase
    public record Transfer(boolean dryRun, long objects, long grants, List<String> warnings) {}

    private final Holdings holdings;
    private final CurrentCaller caller;

    HoldingsResource(Holdings holdings, CurrentCaller caller) {
        this.holdings = holdings;
        this.caller = caller;
    }

    @GET
    @Path("/principals/{name}/holdings")
    public Response list(@PathParam("name") String name, @BeanParam PageParams paging) {
        Page page = paging.page(MAX_PAGE_SIZE, MAX_PAGE_SIZE);
        return page.stream(
                "holdings",
                holdings.list(
                        caller.get(), new Grantee(name), page.after(key -> key).orElse("")),
                HoldingStore.Holding::key,
                Entry::of);
    }

    @POST
    @Path("/principals/{name}/transfer")
    public Transfer transfer(@PathParam("name") String name, @Context UriInfo uri, @Nullable JsonValue body) {
        StrictRequest request = StrictRequest.parse(uri, body, "to");
        Grantee successor = request.fields().get("to").parsed(Grantee::new);
        Holdings.Transfer moved =
                holdings.transfer(caller.get(), new TransferHoldings(new Grantee(name), successor, request.dryRun()));
        return new Transfer(request.dryRun(), moved.owned(), moved.grants(), moved.warnings());
    }
}
