/** Checks a commit file before it is ratified. Once ratified, a file that readers cannot follow breaks its table for good. */
@NullMarked
package dev.sluice.log.check;

import org.jspecify.annotations.NullMarked;
