package dev.sluice.rest.classic;

import dev.sluice.catalog.Credentials;
import dev.sluice.catalog.CredentialsById;
import dev.sluice.rest.CurrentCaller;
import dev.sluice.model.JsonValue;
import jakarta.ws.rs.POST;
import dev.sluice.rest.Routes;
import dev.sluice.model.StorageOperation;

import jakarta.ws.rs.Path;
/** Vends storage credentials. */
@Path(Routes.CLASSIC)
public class TemporaryCredentialsResource {
    private enum PathOperation {
        PATH_READ,
        PATH_READ_WRITE,
        PATH_CREATE_TABLE
    }

    private final Credentials credentials;
    private final CredentialsById credentialsById;
    private final CurrentCaller caller;

    TemporaryCredentialsResource(Credentials credentials, CredentialsById credentialsById, CurrentCaller caller) {
        this.credentials = credentials;
        this.credentialsById = credentialsById;
        this.caller = caller;
    }

    @POST
    @Path("/temporary-table-credentials")
    public TemporaryCredentials forTable(JsonValue request) {
        return TemporaryCredentials.of(credentialsById.vend(caller.get(), request.get("table_id").uuid(), request.get("operation").constant(StorageOperation.class)));
    }

    @POST
    @Path("/temporary-path-credentials")
    public TemporaryCredentials forPath(JsonValue request) {
        boolean readOnly = request.get("operation").constant(PathOperation.class) == PathOperation.PATH_READ;
        return TemporaryCredentials.of(credentials.forPath(caller.get(), request.get("url").location(),
                readOnly ? StorageOperation.READ : StorageOperation.READ_WRITE));
    }
}
