/** Object I/O on a file system. */
@NullMarked
package dev.sluice.storage.local;

import org.jspecify.annotations.NullMarked;
