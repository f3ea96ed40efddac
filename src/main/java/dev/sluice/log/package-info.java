/** Reads Delta logs. The only package that knows Delta Kernel. */
@NullMarked
package dev.sluice.log;

import org.jspecify.annotations.NullMarked;
