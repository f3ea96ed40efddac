/** Object I/O and credential vending on AWS S3 and S3-compatible stores. */
@NullMarked
package dev.sluice.storage.s3;

import org.jspecify.annotations.NullMarked;
