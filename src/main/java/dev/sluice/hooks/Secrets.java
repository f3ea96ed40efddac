package dev.sluice.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.hooks.file.Placeholders;
import dev.sluice.hooks.library.UrlModule;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import dev.sluice.model.Text;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The secrets of one run: it fills them in, and masks them in whatever the run shows. */
final class Secrets {
    private static final String MASK = "***";
    /** The suffix of every truncated text. The start of a secret just before it is masked too. */
    private static final String ELLIPSIS = "...";

    private static final int MIN_MASKED_PREFIX_LENGTH = 4;

    private final Map<String, String> variables;
    private final Set<String> hidden;

    Secrets(Map<String, String> variables) {
        this.variables = variables;
        this.hidden = new HashSet<>(variables.values());
    }

    /** The message is the same whether the variable is missing or another catalog's. */
    String variable(String name) {
        String value = variables.get(name);
        if (value == null) {
            throw CatalogException.invalid(
                    "the variable " + name + " is not set for this catalog (sluice.hooks.secrets)");
        }
        return value;
    }

    String fill(String text) {
        return Placeholders.replace(text, this::variable);
    }

    JsonNode fill(JsonNode tree) {
        if (tree.isObject()) {
            ObjectNode filled = Json.object();
            tree.forEachEntry((key, value) -> filled.set(key, fill(value)));
            return filled;
        }
        if (tree.isArray()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(tree.valueStream().map(this::fill).toList());
        }
        return tree.isTextual() ? TextNode.valueOf(fill(tree.textValue())) : tree;
    }

    /** Masks one more value from now on, and returns it. */
    String hide(String value) {
        hidden.add(value);
        return value;
    }

    /** Masks each secret in these forms: raw, stripped, URL-encoded, form-encoded, JSON-escaped and quoted. */
    String mask(String text) {
        if (text.isEmpty()) {
            return text;
        }
        BitSet covered = new BitSet();
        for (String value : hidden) {
            String escaped = UrlModule.escape(value);
            Stream.of(
                            value,
                            value.strip(),
                            escaped,
                            escaped.replace("%20", "+"),
                            unquoted(Json.write(value)),
                            unquoted(Text.quote(value)))
                    .distinct()
                    .filter(form -> !form.isEmpty())
                    .forEach(form -> cover(text, form, covered));
        }
        StringBuilder masked = new StringBuilder();
        int shown = 0;
        for (int start = covered.nextSetBit(0); start >= 0; start = covered.nextSetBit(shown)) {
            masked.append(text, shown, start).append(MASK);
            shown = covered.nextClearBit(start);
        }
        return masked.append(text, shown, text.length()).toString();
    }

    private static String unquoted(String quoted) {
        return quoted.substring(1, quoted.length() - 1);
    }

    private static void cover(String text, String secret, BitSet covered) {
        String start = secret.substring(0, Math.min(MIN_MASKED_PREFIX_LENGTH, secret.length()));
        for (int at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
            int length = start.length();
            while (length < secret.length()
                    && at + length < text.length()
                    && text.charAt(at + length) == secret.charAt(length)) {
                length++;
            }
            // A dot of the secret may have matched the first dot of the ellipsis.
            if (length == secret.length()
                    || text.startsWith(ELLIPSIS, at + length)
                    || text.startsWith(ELLIPSIS, at + length - 1)) {
                covered.set(at, at + length);
            }
        }
    }
}
