/** The Lua modules that the server answers. Their names and arguments follow lakeFS. */
@NullMarked
package dev.sluice.hooks.library;

import org.jspecify.annotations.NullMarked;
