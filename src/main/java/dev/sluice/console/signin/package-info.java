/** Signing in and out, and the cookies that hold a sign-in. */
@NullMarked
package dev.sluice.console.signin;

import org.jspecify.annotations.NullMarked;
