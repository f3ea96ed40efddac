/** Runs statements, batches them under load, and translates their errors. */
@NullMarked
package dev.sluice.postgres.sql;

import org.jspecify.annotations.NullMarked;
