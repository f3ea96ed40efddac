/** Tries a store as the server and as an engine would use it, so that an operator can prove its settings. */
@NullMarked
package dev.sluice.storage.check;

import org.jspecify.annotations.NullMarked;
