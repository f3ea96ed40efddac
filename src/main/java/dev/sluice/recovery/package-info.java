/** Brings a database that was restored, or has failed over, level with the published logs. */
@NullMarked
package dev.sluice.recovery;

import org.jspecify.annotations.NullMarked;
