package dev.sluice.hooks.lua;

import java.util.List;
import java.util.Map;

/** What a script gets from {@code require}. Every CDI bean of this type is offered. Its functions run in the server. */
public interface LuaModule {
    /** The name to require, and any aliases. */
    List<String> names();

    /** Called when a script first requires the module, so the functions may share state for that one run. */
    Map<String, LuaFunction> open(HookContext context);

    /**
     * Whether a function may wait for storage, the database or the network. If so it runs on a thread of its own, which
     * is interrupted and abandoned at the deadline.
     */
    default boolean waits() {
        return true;
    }
}
