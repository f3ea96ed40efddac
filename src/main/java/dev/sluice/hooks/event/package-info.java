/** A table event as hooks see it. */
@NullMarked
package dev.sluice.hooks.event;

import org.jspecify.annotations.NullMarked;
