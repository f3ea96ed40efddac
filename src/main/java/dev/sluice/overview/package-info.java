/** What needs attention and what has changed lately, across all catalogs. */
@NullMarked
package dev.sluice.overview;

import org.jspecify.annotations.NullMarked;
