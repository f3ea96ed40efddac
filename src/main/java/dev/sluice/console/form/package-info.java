/** Forms: a page that asks, and then acts. */
@NullMarked
package dev.sluice.console.form;

import org.jspecify.annotations.NullMarked;
