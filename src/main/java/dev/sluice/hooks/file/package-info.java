/** Action files: what they say, and how they are read and checked. No I/O. */
@NullMarked
package dev.sluice.hooks.file;

import org.jspecify.annotations.NullMarked;
