/** The process: checks before the start, the embedded database's lifetime, and what the operator reads on the console. */
@NullMarked
package dev.sluice.launch;

import org.jspecify.annotations.NullMarked;
