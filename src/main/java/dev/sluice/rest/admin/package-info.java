/** Sluice's own API, in Delta v1's style. */
@NullMarked
package dev.sluice.rest.admin;

import org.jspecify.annotations.NullMarked;
