/** Who may do what: callers, the actions they ask for, and the gate that turns a decision into a permit. */
@NullMarked
package dev.sluice.access;

import org.jspecify.annotations.NullMarked;
