/** The catalog's operations, and the ports that they need. Each operation passes the gate before it touches a port. */
@NullMarked
package dev.sluice.catalog;

import org.jspecify.annotations.NullMarked;
