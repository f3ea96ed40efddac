/** Copies ratified commits into the Delta log, and notices a log that is ahead of the database. */
@NullMarked
package dev.sluice.log.publish;

import org.jspecify.annotations.NullMarked;
