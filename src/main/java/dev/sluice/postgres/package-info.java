/**
 * The PostgreSQL backend. Whatever reads or swaps a table's state is plain SQL, one statement in autocommit, because a
 * transaction would cost a round trip; the rest goes through Panache repositories.
 */
@NullMarked
package dev.sluice.postgres;

import org.jspecify.annotations.NullMarked;
