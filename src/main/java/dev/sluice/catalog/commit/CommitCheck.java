package dev.sluice.catalog.commit;

import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableState;
import dev.sluice.model.TableUpdate;

/**
 * The port that reads a commit file before it is ratified. Engines read the file, so its metadata replaces the request's.
 * Fails with {@code INVALID_VALUE} for a file that would break readers or the next writer, and for unreachable storage
 * with {@code UNAVAILABLE}.
 */
public interface CommitCheck {
    /** The update with the metadata of its staged commit file. Its commit must be for the table's next version. */
    TableUpdate checkCommit(TableState table, TableUpdate update);

    /** The definition with the metadata of version 0 in the staged table's log. */
    TableDefinition checkVersionZero(TableState staged, TableDefinition definition);
}
