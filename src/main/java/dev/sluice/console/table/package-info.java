/** A table's pages. */
@NullMarked
package dev.sluice.console.table;

import org.jspecify.annotations.NullMarked;
