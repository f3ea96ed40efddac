/** Stores the task queue. */
@NullMarked
package dev.sluice.postgres.tasks;

import org.jspecify.annotations.NullMarked;
