/** Reads the table that is being exported. */
@NullMarked
package dev.sluice.export.source;

import org.jspecify.annotations.NullMarked;
