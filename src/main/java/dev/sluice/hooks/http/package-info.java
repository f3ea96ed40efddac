/** Every outbound call of a hook, and the allow-list that it must pass. */
@NullMarked
package dev.sluice.hooks.http;

import org.jspecify.annotations.NullMarked;
