/** The records of hook runs. */
@NullMarked
package dev.sluice.hooks.runs;

import org.jspecify.annotations.NullMarked;
