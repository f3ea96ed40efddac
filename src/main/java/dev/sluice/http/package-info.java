/** What every request passes before it reaches a resource: authentication, limits, admission and metrics. */
@NullMarked
package dev.sluice.http;

import org.jspecify.annotations.NullMarked;
