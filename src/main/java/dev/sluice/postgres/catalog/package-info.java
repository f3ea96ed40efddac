/** Stores catalogs, schemas, tables, commits and the grants on them. */
@NullMarked
package dev.sluice.postgres.catalog;

import org.jspecify.annotations.NullMarked;
