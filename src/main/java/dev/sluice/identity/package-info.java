/** Who callers are and what they have been granted: principals, tokens, outside issuers, grants and the audit log. */
@NullMarked
package dev.sluice.identity;

import org.jspecify.annotations.NullMarked;
