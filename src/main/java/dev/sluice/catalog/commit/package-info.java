/** Ratifies commits: the coordinator, and the checks that it asks for. */
@NullMarked
package dev.sluice.catalog.commit;

import org.jspecify.annotations.NullMarked;
