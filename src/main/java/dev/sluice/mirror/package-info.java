/** Copies metadata from Delta logs into the catalog, for the writers that do not report it. */
@NullMarked
package dev.sluice.mirror;

import org.jspecify.annotations.NullMarked;
