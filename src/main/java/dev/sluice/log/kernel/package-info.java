/** Lets Delta Kernel do its I/O through our object stores. */
@NullMarked
package dev.sluice.log.kernel;

import org.jspecify.annotations.NullMarked;
