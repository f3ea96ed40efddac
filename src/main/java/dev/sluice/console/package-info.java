/** The web console: pages that the server renders, over the same operations as the API. */
@NullMarked
package dev.sluice.console;

import org.jspecify.annotations.NullMarked;
