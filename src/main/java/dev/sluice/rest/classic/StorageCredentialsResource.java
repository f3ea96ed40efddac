package dev.sluice.rest.classic;

import dev.sluice.access.Target.CredentialName;
import dev.sluice.catalog.location.NamedCredentials;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.identity.review.GranteeWarnings;
import dev.sluice.model.JsonValue;
import dev.sluice.model.NamedCredential;
import dev.sluice.rest.Query;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Path(Routes.CLASSIC + "/credentials")
public class StorageCredentialsResource {
    private final NamedCredentials credentials;
    private final GranteeWarnings warnings;
    private final CurrentCaller caller;

    StorageCredentialsResource(NamedCredentials credentials, GranteeWarnings warnings, CurrentCaller caller) {
        this.credentials = credentials;
        this.warnings = warnings;
        this.caller = caller;
    }

    @POST
    public CredentialInfo create(JsonValue request) {
        return CredentialInfo.of(
                credentials.create(caller.get(), CredentialInfo.definition(request, credentials.types())));
    }

    @GET
    public Response list(@BeanParam Paging paging, @QueryParam("purpose") @Nullable String purpose) {
        if (Query.optional(purpose).isPresent()) {
            Query.constant("purpose", purpose, CredentialInfo.Purpose.class);
        }
        return paging.page(
                "credentials",
                credentials.list(caller.get(), paging.afterKey()),
                credential -> credential.name().key(),
                CredentialInfo::of);
    }

    @GET
    @Path("/{name}")
    public CredentialInfo get(@PathParam("name") String name) {
        return CredentialInfo.of(credentials.get(caller.get(), new CredentialName(name)));
    }

    @PATCH
    @Path("/{name}")
    public Warned<CredentialInfo> update(@PathParam("name") String name, JsonValue request) {
        NamedCredential.Edit edit = CredentialInfo.edit(request, credentials.types());
        return new Warned<>(
                CredentialInfo.of(credentials.update(caller.get(), new CredentialName(name), edit)),
                warnings.aboutOne(edit.owner()));
    }

    @DELETE
    @Path("/{name}")
    public Map<String, String> delete(@PathParam("name") String name, @QueryParam("force") @Nullable String force) {
        credentials.delete(caller.get(), new CredentialName(name), Query.flag("force", force));
        return Map.of();
    }
}
