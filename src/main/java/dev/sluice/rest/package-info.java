/** What the three APIs share. A request is parsed here, once, into the model's values. */
@NullMarked
package dev.sluice.rest;

import org.jspecify.annotations.NullMarked;
