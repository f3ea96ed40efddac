/** Exports a table as a plain Delta log. */
@NullMarked
package dev.sluice.export.delta;

import org.jspecify.annotations.NullMarked;
