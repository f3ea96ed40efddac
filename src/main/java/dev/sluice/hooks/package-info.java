/** Hooks around table events: the files that define them, their runs, and their delivery before and after a change. */
@NullMarked
package dev.sluice.hooks;

import org.jspecify.annotations.NullMarked;
