package dev.sluice.catalog.location;

import dev.sluice.access.Permit;
import dev.sluice.access.StorageAction;
import dev.sluice.access.StorageAction.CreateCredential;
import dev.sluice.access.StorageAction.DeleteCredential;
import dev.sluice.access.StorageAction.ListStorage;
import dev.sluice.access.StorageAction.UpdateCredential;
import dev.sluice.catalog.Listed;
import dev.sluice.model.NamedCredential;
import java.util.List;
import java.util.function.UnaryOperator;

/** The port that stores storage credentials. A taken name is {@code ALREADY_EXISTS}, and one just deleted {@code NOT_FOUND}. */
public interface CredentialRegistry {
    void insert(Permit<CreateCredential> permit, NamedCredential credential);

    NamedCredential describe(Permit<? extends StorageAction> permit);

    /** Up to {@code limit} credentials, in the order of their keys, after the given key. */
    List<Listed<NamedCredential>> list(Permit<ListStorage> permit, String afterKey, int limit);

    NamedCredential update(Permit<UpdateCredential> permit, UnaryOperator<NamedCredential> change);

    /** Fails with {@code NOT_EMPTY} while an external location uses it. Forced, it leaves those without a credential. */
    void delete(Permit<DeleteCredential> permit);
}
