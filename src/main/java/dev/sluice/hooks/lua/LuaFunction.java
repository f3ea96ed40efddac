package dev.sluice.hooks.lua;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function that scripts call. */
@FunctionalInterface
public interface LuaFunction {
    /**
     * Returns null, a Boolean, a Number, a String, a byte[], a JsonNode, another LuaFunction, a Map or Collection of
     * those, or {@link #results several}. A {@link CatalogException} that is a refusal becomes a Lua error; any other
     * failure ends the hook as the server's fault.
     */
    @Nullable
    Object call(LuaArguments arguments);

    record Results(List<@Nullable Object> values) {}

    static Results results(@Nullable Object... values) {
        return new Results(Arrays.asList(values));
    }
}
