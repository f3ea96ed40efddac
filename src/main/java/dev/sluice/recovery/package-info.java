/** Rolls the catalog forward from the published logs, after a restore or a failover of the database. */
@NullMarked
package dev.sluice.recovery;

import org.jspecify.annotations.NullMarked;
