package dev.sluice.hooks.library;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.hooks.lua.LuaArguments;
import dev.sluice.model.Json;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One page of a sorted listing, in the shape of lakeFS's replies. */
record Listing(String after, String prefix, String delimiter, int amount) {
    private static final int DEFAULT_AMOUNT = 100;
    private static final int MAX_ENTRIES = 1000;

    /** Reads the four optional arguments that start at position {@code first}. */
    static Listing of(LuaArguments arguments, int first) {
        long amount = arguments.integer(first + 3, DEFAULT_AMOUNT);
        return new Listing(
                arguments.text(first, ""),
                arguments.text(first + 1, ""),
                arguments.text(first + 2, ""),
                amount < 1 ? DEFAULT_AMOUNT : (int) Math.min(amount, MAX_ENTRIES));
    }

    /** The names are sorted, and relative to the folder. */
    ObjectNode page(String folder, Stream<String> names, Function<String, ObjectNode> describe) {
        List<String> paths = names.map(name -> folder + name)
                .filter(path -> path.startsWith(prefix))
                .map(this::rolledUp)
                .filter(path -> path.compareTo(after) > 0)
                .distinct()
                .limit(amount + 1L)
                .toList();
        ObjectNode page = Json.object();
        ArrayNode results = page.putArray("results");
        paths.stream().limit(amount).forEach(path -> {
            boolean common = !delimiter.isEmpty() && path.indexOf(delimiter, prefix.length()) >= 0;
            results.add((common ? Json.object() : describe.apply(path.substring(folder.length())))
                    .put("path", path)
                    .put("path_type", common ? "common_prefix" : "object"));
        });
        boolean more = paths.size() > amount;
        page.putObject("pagination")
                .put("has_more", more)
                .put("next_offset", more ? paths.get(amount - 1) : "")
                .put("results", results.size())
                .put("max_per_page", MAX_ENTRIES);
        return page;
    }

    private String rolledUp(String path) {
        int end = delimiter.isEmpty() ? -1 : path.indexOf(delimiter, prefix.length());
        return end < 0 ? path : path.substring(0, end + delimiter.length());
    }
}
