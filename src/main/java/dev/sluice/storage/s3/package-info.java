/** Object I/O and credential vending on AWS S3 and the stores that imitate it. */
@NullMarked
package dev.sluice.storage.s3;

import org.jspecify.annotations.NullMarked;
