/** The Delta v1 API. */
@NullMarked
package dev.sluice.rest.delta;

import org.jspecify.annotations.NullMarked;
