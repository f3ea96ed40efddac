/** What all pages share: the frame, links, templates and what a viewer is offered. */
@NullMarked
package dev.sluice.console.page;

import org.jspecify.annotations.NullMarked;
