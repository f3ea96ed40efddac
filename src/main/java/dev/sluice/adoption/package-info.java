/** Makes existing Delta tables managed where they lie, and lets managed tables go again. */
@NullMarked
package dev.sluice.adoption;

import org.jspecify.annotations.NullMarked;
