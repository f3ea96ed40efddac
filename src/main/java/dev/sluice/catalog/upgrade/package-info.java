/** Holds back the features that a server of an earlier release would misread. */
@NullMarked
package dev.sluice.catalog.upgrade;

import org.jspecify.annotations.NullMarked;
