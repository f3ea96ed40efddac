/** Stores hook files and the records of their runs. */
@NullMarked
package dev.sluice.postgres.hooks;

import org.jspecify.annotations.NullMarked;
