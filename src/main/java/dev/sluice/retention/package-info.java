/** Keeps dropped tables for a time, restores them on request, and then deletes their files. */
@NullMarked
package dev.sluice.retention;

import org.jspecify.annotations.NullMarked;
