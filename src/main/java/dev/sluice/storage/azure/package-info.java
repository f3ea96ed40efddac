/** Object I/O and credential vending on Azure Data Lake Storage. */
@NullMarked
package dev.sluice.storage.azure;

import org.jspecify.annotations.NullMarked;
