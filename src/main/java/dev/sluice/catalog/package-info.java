/** The ports that a backend or an observer implements. The operations are in the sub-packages. */
@NullMarked
package dev.sluice.catalog;

import org.jspecify.annotations.NullMarked;
