/** Object I/O and credential vending on Google Cloud Storage. */
@NullMarked
package dev.sluice.storage.gcs;

import org.jspecify.annotations.NullMarked;
