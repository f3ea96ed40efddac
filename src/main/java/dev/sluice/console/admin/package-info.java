/** Access, events, principals, groups, external locations and tasks. */
@NullMarked
package dev.sluice.console.admin;

import org.jspecify.annotations.NullMarked;
