/** Stores principals, tokens and grants. */
@NullMarked
package dev.sluice.postgres.identity;

import org.jspecify.annotations.NullMarked;
