package dev.sluice.catalog.location;

import dev.sluice.access.Permit;
import dev.sluice.access.StorageAction.CreateCredential;
import dev.sluice.access.StorageAction.DeleteCredential;
import dev.sluice.access.StorageAction.ListStorage;
import dev.sluice.access.StorageAction.ReadCredential;
import dev.sluice.access.StorageAction.UpdateCredential;
import dev.sluice.catalog.Listed;
import dev.sluice.model.RoleCredential;
import java.util.List;
import java.util.function.UnaryOperator;

/** The port that stores storage credentials. A taken name is {@code ALREADY_EXISTS}, and one just deleted {@code NOT_FOUND}. */
public interface CredentialRegistry {
    void insert(Permit<CreateCredential> permit, RoleCredential credential);

    RoleCredential describe(Permit<ReadCredential> permit);

    /** Up to {@code limit} credentials, in the order of their keys, after the given key. */
    List<Listed<RoleCredential>> list(Permit<ListStorage> permit, String afterKey, int limit);

    RoleCredential update(Permit<UpdateCredential> permit, UnaryOperator<RoleCredential> change);

    /** Fails with {@code NOT_EMPTY} while an external location uses it. Forced, it leaves those without a credential. */
    void delete(Permit<DeleteCredential> permit);
}
