/** A few of a table's rows, as text. */
@NullMarked
package dev.sluice.log.preview;

import org.jspecify.annotations.NullMarked;
