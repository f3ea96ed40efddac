/** Immutable values and pure rules. Nothing here does I/O, reads a clock or knows a framework. */
@NullMarked
package dev.sluice.model;

import org.jspecify.annotations.NullMarked;
