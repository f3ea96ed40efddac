/** Stores catalogs, schemas, tables and commits. */
@NullMarked
package dev.sluice.postgres.catalog;

import org.jspecify.annotations.NullMarked;
