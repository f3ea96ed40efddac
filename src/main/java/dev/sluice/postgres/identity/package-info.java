/** Stores principals, groups and tokens. */
@NullMarked
package dev.sluice.postgres.identity;

import org.jspecify.annotations.NullMarked;
