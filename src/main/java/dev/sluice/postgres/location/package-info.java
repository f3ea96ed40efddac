/** Stores storage credentials and external locations. */
@NullMarked
package dev.sluice.postgres.location;

import org.jspecify.annotations.NullMarked;
