package dev.sluice.testing;

import dev.sluice.catalog.commit.CommitCheck;
import dev.sluice.model.TableState;
import dev.sluice.model.TableUpdate;
import jakarta.annotation.Priority;
import jakarta.decorator.Decorator;
import jakarta.decorator.Delegate;
import jakarta.inject.Inject;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Release 0.1.0 ratified files that the check refuses. They are still in people's logs, so readers must be tested on them. */
@Decorator
@Priority(0)
public abstract class UncheckedCommits implements CommitCheck {
    private static final Set<String> FILE_NAMES = ConcurrentHashMap.newKeySet();

    @Inject
    @Delegate
    CommitCheck check;

    /** Has the running Quarkus test's server ratify the file without reading it. */
    public static void ratify(Proposal proposal) {
        FILE_NAMES.add(proposal.fileName());
        Json.ok(proposal.send());
    }

    @Override
    public TableUpdate checkCommit(TableState table, TableUpdate update) {
        return FILE_NAMES.contains(update.commit().fileName()) ? update : check.checkCommit(table, update);
    }
}
