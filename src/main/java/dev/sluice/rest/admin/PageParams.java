package dev.sluice.rest.admin;

import dev.sluice.rest.Page;
import dev.sluice.rest.Query;
import jakarta.ws.rs.QueryParam;
import org.jspecify.annotations.Nullable;

/** The paging parameters of Sluice's own streamed listings. */
public record PageParams(
        @QueryParam("max-results") @Nullable String maxResults,
        @QueryParam("page-token") @Nullable String pageToken) {
    public Page page() {
        return new Page(Query.count("max-results", maxResults, 0), pageToken, "page-token", "next-page-token");
    }
}
