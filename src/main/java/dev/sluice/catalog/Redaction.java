package dev.sluice.catalog;

import dev.sluice.access.Action;
import dev.sluice.access.Authorizer.Question;
import dev.sluice.access.DeltaAction.VendTableCredential;
import dev.sluice.access.Gate;
import dev.sluice.access.GrantAction.ChangeGrants;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.model.CatalogException;
import dev.sluice.model.StorageOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Keeps a table's data from those who may see only its metadata, such as auditors. A failure's message can quote a partition
 * value, a file's path or a hook's output, so it goes only to a caller who may read the table, or could grant itself that.
 */
public record Redaction(boolean applies) {
    public static final String WITHHELD =
            "The message can quote the table's data, so only those who may read or manage the table see it.";

    /** For messages about the permit's object, and about all that is in it. */
    public static Redaction of(Gate gate, Permit<? extends Action> permit) {
        return of(gate, permit.action().target(), permit.scope());
    }

    public static Redaction of(Gate gate, Target target, Scope scope) {
        Kind kind = scope.leaf().kind();
        List<Action> enough = new ArrayList<>(List.of(new ChangeGrants(target, kind, List.of(), null)));
        if (kind == Kind.TABLE) {
            enough.add(new VendTableCredential(target, StorageOperation.READ));
        }
        return new Redaction(
                gate.visible(enough, action -> new Question(action, scope)).isEmpty());
    }

    public String message(String text) {
        return applies ? WITHHELD : text;
    }

    /** Runs work that reads the table's files, and redacts the message of its failure. */
    public <T> T reading(Supplier<T> work) {
        try {
            return work.get();
        } catch (CatalogException e) {
            throw applies ? e.kind().error("The table's files could not be read. " + WITHHELD, e) : e;
        }
    }
}
