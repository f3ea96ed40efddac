/** A catalog's hook files and their runs. */
@NullMarked
package dev.sluice.console.hooks;

import org.jspecify.annotations.NullMarked;
