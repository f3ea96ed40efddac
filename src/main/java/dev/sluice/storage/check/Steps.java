package dev.sluice.storage.check;

import dev.sluice.model.CatalogException;
import dev.sluice.model.Text;
import dev.sluice.storage.AccessDenied;
import dev.sluice.storage.StoreKind;
import dev.sluice.storage.StorePermission;
import dev.sluice.storage.check.StoreReport.Actor;
import dev.sluice.storage.check.StoreReport.Outcome;
import dev.sluice.storage.check.StoreReport.Step;
import java.util.ArrayList;
import java.util.List;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs the steps of a check, and keeps their outcomes. */
final class Steps {
    private static final Logger LOG = Logger.getLogger(Steps.class);

    /** The store did what it was asked, with the wrong result. */
    private static final class WrongResult extends RuntimeException {
        private static final long serialVersionUID = 1L;

        WrongResult(String problem) {
            super(problem, null, false, false);
        }
    }

    private final StoreKind kind;
    private final List<Step> done = new ArrayList<>();

    Steps(StoreKind kind) {
        this.kind = kind;
    }

    static void expect(boolean holds, String problem) {
        if (!holds) {
            throw new WrongResult(problem);
        }
    }

    /** Whether the step passed. If the store refuses it, the report has the remedy for the permission. */
    boolean allowed(Actor actor, String name, StorePermission needed, Runnable step) {
        try {
            step.run();
            done.add(new Step(actor, name, Outcome.PASSED, null, null));
            return true;
        } catch (WrongResult e) {
            done.add(new Step(actor, name, Outcome.FAILED, e.getMessage(), null));
        } catch (CatalogException e) {
            LOG.warnf("The check of a store failed at %s: %s", Text.quote(name), CatalogException.rootCause(e));
            done.add(new Step(actor, name, Outcome.FAILED, e.getMessage(), remedy(e, needed)));
        }
        return false;
    }

    /** Passes only if the store itself refuses. An outage proves nothing. */
    void refused(String name, Runnable step) {
        allowed(Actor.ENGINE, name, StorePermission.USE_VENDED, () -> {
            try {
                step.run();
            } catch (CatalogException e) {
                if (AccessDenied.caused(e)) {
                    return;
                }
                throw e;
            }
            throw new WrongResult(
                    "The store allowed it, so it does not keep a vended credential to its table and operation.");
        });
    }

    void skip(Actor actor, String name, String reason) {
        done.add(new Step(actor, name, Outcome.SKIPPED, reason, null));
    }

    List<Step> toList() {
        return List.copyOf(done);
    }

    private @Nullable String remedy(CatalogException failure, StorePermission needed) {
        return failure.getCause() instanceof AccessDenied denial
                ? kind.remedy(denial.permission().orElse(needed)).orElse(null)
                : null;
    }
}
