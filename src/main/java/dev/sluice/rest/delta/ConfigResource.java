package dev.sluice.rest.delta;

import dev.sluice.access.Target.CatalogName;
import dev.sluice.catalog.namespace.Namespaces;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Text;
import dev.sluice.rest.KebabCase;
import dev.sluice.rest.Query;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Negotiates the protocol version. */
@Path(Routes.DELTA + "/config")
public class ConfigResource {
    private static final String VERSION = "1.0";
    private static final Pattern OFFER = Pattern.compile("(\\d{1,9})\\.\\d{1,9}");
    private static final List<String> ENDPOINTS = List.of(
            "POST /v1" + Routes.SCHEMA + "/staging-tables",
            "POST /v1" + Routes.SCHEMA + "/tables",
            "GET /v1" + Routes.TABLE,
            "HEAD /v1" + Routes.TABLE,
            "POST /v1" + Routes.TABLE,
            "DELETE /v1" + Routes.TABLE,
            "POST /v1" + Routes.TABLE + "/rename",
            "GET /v1" + Routes.TABLE + "/credentials",
            "POST /v1" + Routes.TABLE + "/metrics",
            "GET /v1/staging-tables/{table_id}/credentials",
            "GET /v1/temporary-path-credentials");

    @KebabCase
    public record Config(List<String> endpoints, String protocolVersion) {}

    private final Namespaces namespaces;
    private final CurrentCaller caller;

    ConfigResource(Namespaces namespaces, CurrentCaller caller) {
        this.namespaces = namespaces;
        this.caller = caller;
    }

    @GET
    public Config config(
            @QueryParam("catalog") @Nullable String catalog,
            @QueryParam("protocol-versions") @Nullable String versions) {
        CatalogName name = new CatalogName(Query.required("catalog", catalog));
        requireCommonVersion(Query.required("protocol-versions", versions));
        namespaces.requireConfigurable(caller.get(), name);
        return new Config(ENDPOINTS, VERSION);
    }

    /** A client lists its highest minor version of each major version, and supports the lower minor versions too. */
    private static void requireCommonVersion(String offers) {
        boolean found = false;
        for (String offer : offers.split(",", -1)) {
            Matcher version = OFFER.matcher(offer.strip());
            if (!version.matches()) {
                throw CatalogException.invalid("protocol-versions must be a list such as 1.1,2.3, but is "
                        + Text.quote(offers) + ". This server supports " + VERSION + ".");
            }
            found |= Integer.parseInt(version.group(1)) == 1;
        }
        if (!found) {
            throw CatalogException.invalid("protocol-versions offers " + Text.quote(offers)
                    + ", but this server supports only " + VERSION + ".");
        }
    }
}
