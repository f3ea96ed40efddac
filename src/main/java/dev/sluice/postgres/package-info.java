/**
 * The PostgreSQL side of every port. Whatever reads or swaps a table's state is one statement in autocommit, because a
 * transaction would cost a round trip, and under load concurrent requests share one. Catalogs, schemas and metrics
 * reports go through Panache; the rest is plain SQL.
 */
@NullMarked
package dev.sluice.postgres;

import org.jspecify.annotations.NullMarked;
