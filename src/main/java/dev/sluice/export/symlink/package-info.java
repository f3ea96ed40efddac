/** Exports a table as symlink manifests. */
@NullMarked
package dev.sluice.export.symlink;

import org.jspecify.annotations.NullMarked;
