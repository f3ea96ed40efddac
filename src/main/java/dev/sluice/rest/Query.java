package dev.sluice.rest;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Text;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads query parameters. They arrive as text, because JAX-RS answers a value that it cannot convert with a 404. */
public final class Query {
    private Query() {}

    /** An empty parameter counts as absent. */
    public static Optional<String> optional(@Nullable String value) {
        return Optional.ofNullable(value).filter(text -> !text.isEmpty());
    }

    public static String required(String name, @Nullable String value) {
        return optional(value)
                .orElseThrow(() -> CatalogException.invalid("The query parameter " + name + " is required."));
    }

    public static boolean flag(String name, @Nullable String value) {
        if (value == null || value.isEmpty() || value.equalsIgnoreCase("false")) {
            return false;
        }
        if (value.equalsIgnoreCase("true")) {
            return true;
        }
        throw CatalogException.invalid(
                "The query parameter " + name + " must be true or false, but is " + Text.quote(value) + ".");
    }

    /** A number from zero up. */
    public static long count(String name, @Nullable String value, long whenAbsent) {
        if (value == null || value.isEmpty()) {
            return whenAbsent;
        }
        if (!value.matches("[0-9]{1,18}")) {
            throw CatalogException.invalid("The query parameter " + name + " must be a whole number from 0 up, but is "
                    + Text.quote(value) + ".");
        }
        return Long.parseLong(value);
    }

    public static <E extends Enum<E>> E constant(String name, @Nullable String value, Class<E> type) {
        return new JsonValue("The query parameter " + name, TextNode.valueOf(required(name, value))).constant(type);
    }
}
