/** The metastore, its catalogs and their schemas. */
@NullMarked
package dev.sluice.catalog.namespace;

import org.jspecify.annotations.NullMarked;
