/** The durable task queue that all replicas share, and the periodic jobs of each replica. */
@NullMarked
package dev.sluice.tasks;

import org.jspecify.annotations.NullMarked;
