/** The durable queue that any replica works, and the publishing and purging that run on it. */
@NullMarked
package dev.sluice.tasks;

import org.jspecify.annotations.NullMarked;
