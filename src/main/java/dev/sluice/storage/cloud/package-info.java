/** What the clouds share: the settings of a store, the choice of an identity, and the reuse of temporary credentials. */
@NullMarked
package dev.sluice.storage.cloud;

import org.jspecify.annotations.NullMarked;
