/** Writes checkpoints and first commits. */
@NullMarked
package dev.sluice.log.write;

import org.jspecify.annotations.NullMarked;
