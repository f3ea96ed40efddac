/** What running in production needs: request ids, metrics, traces, and the shedding of overload. */
@NullMarked
package dev.sluice.operations;

import org.jspecify.annotations.NullMarked;
