/** Traces and timers that do not depend on how a request arrived. */
@NullMarked
package dev.sluice.telemetry;

import org.jspecify.annotations.NullMarked;
