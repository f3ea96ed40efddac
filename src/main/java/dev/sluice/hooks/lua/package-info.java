/** The Lua sandbox: real Lua 5.4 in worker processes that can be killed, and the interface of the modules that it calls. */
@NullMarked
package dev.sluice.hooks.lua;

import org.jspecify.annotations.NullMarked;
