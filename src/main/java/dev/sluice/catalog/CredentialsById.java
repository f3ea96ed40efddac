package dev.sluice.catalog;

import dev.sluice.access.Caller;
import jakarta.inject.Singleton;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.TableStatus;
import java.util.UUID;

import dev.sluice.access.Target.TableId;
/** Classic clients ask for a credential by id alone, whether the table is still staged or has been created. */
@Singleton
public final class CredentialsById {
    private final Credentials credentials;
    private final DeltaBackend backend;

    CredentialsById(Credentials credentials, DeltaBackend backend) {
        this.credentials = credentials;
        this.backend = backend;
    }

    public StorageCredential vend(Caller caller, UUID tableId, StorageOperation operation) {
        // This only picks the action. The gate resolves the table again, and decides.
        boolean staged = backend.resolve(caller, new TableId(tableId, TableStatus.STAGED)).table() != null;
        return staged ? credentials.forStaging(caller, tableId) : credentials.forTable(caller, TableId.active(tableId), operation);
    }
}
