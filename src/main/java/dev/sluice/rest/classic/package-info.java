/** The classic Unity Catalog API, on the same operations as Delta v1. */
@NullMarked
package dev.sluice.rest.classic;

import org.jspecify.annotations.NullMarked;
