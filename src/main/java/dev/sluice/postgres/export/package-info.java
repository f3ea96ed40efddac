/** Stores exports and their progress. */
@NullMarked
package dev.sluice.postgres.export;

import org.jspecify.annotations.NullMarked;
