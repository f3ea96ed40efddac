/** Storage roots, external locations, and the credentials that are vended for them. */
@NullMarked
package dev.sluice.catalog.location;

import org.jspecify.annotations.NullMarked;
