/** The server's own object I/O and the vending of credentials, with one sub-package for each kind of store. */
@NullMarked
package dev.sluice.storage;

import org.jspecify.annotations.NullMarked;
