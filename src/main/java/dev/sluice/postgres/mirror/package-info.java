/** Stores how far each external table's log has been read. */
@NullMarked
package dev.sluice.postgres.mirror;

import org.jspecify.annotations.NullMarked;
