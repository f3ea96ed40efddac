/** Reads Delta logs. */
@NullMarked
package dev.sluice.log.read;

import org.jspecify.annotations.NullMarked;
