/** Creates, reads, renames and drops tables. */
@NullMarked
package dev.sluice.catalog.table;

import org.jspecify.annotations.NullMarked;
