/** The home page, search, catalogs, schemas and dropped tables. */
@NullMarked
package dev.sluice.console.catalog;

import org.jspecify.annotations.NullMarked;
