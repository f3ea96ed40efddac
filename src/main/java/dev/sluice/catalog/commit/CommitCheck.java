package dev.sluice.catalog.commit;

import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableState;
import dev.sluice.model.TableUpdate;

/**
 * The port that reads a commit file before it is ratified. Engines go by the file, so what it says replaces what the request
 * says. A file that readers or the next writer could not follow fails with {@code INVALID_VALUE}, and a store that is away
 * with {@code UNAVAILABLE}.
 */
public interface CommitCheck {
    /** The update as its staged file has it. Its commit must be for the table's next version. */
    TableUpdate checkCommit(TableState table, TableUpdate update);

    /** The definition as version 0 of the staged table's log has it. */
    TableDefinition checkVersionZero(TableState staged, TableDefinition definition);
}
