package dev.sluice.hooks.file;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import dev.sluice.model.Text;
import java.io.StringReader;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A value in a YAML document, which knows its line. Scalars are read as in YAML 1.2, so {@code on} and {@code no} are
 * text.
 *
 * @param name how error messages refer to the value
 * @param node null for a field that is absent
 */
public record YamlValue(String name, int line, @Nullable Node node) {
    private static final int MAX_CHARACTERS = 256 << 10;
    private static final int MAX_VALUES = 100_000;
    private static final int MAX_DEPTH = 50;
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    public static YamlValue parse(String text) {
        if (text.length() > MAX_CHARACTERS) {
            throw CatalogException.invalid("The YAML text is over the limit of 256 KiB.");
        }
        try {
            Node root = new Yaml(new LoaderOptions())
                    .compose(new StringReader(isJson(text) ? text.replace('\t', ' ') : text));
            requireBoundedExpansion(root, 0, new AtomicInteger());
            return new YamlValue("The file", root == null ? 1 : lineOf(root), root);
        } catch (MarkedYAMLException e) {
            String problem = (e.getContext() == null ? "" : e.getContext() + ", ") + e.getProblem();
            throw ErrorKind.INVALID_VALUE.error(
                    "Line " + (e.getProblemMark().getLine() + 1) + ": this is not valid YAML: " + Text.quote(problem)
                            + ".",
                    e);
        } catch (YAMLException e) {
            throw ErrorKind.INVALID_VALUE.error(
                    "This is not valid YAML: " + Text.quote(String.valueOf(e.getMessage())) + ".", e);
        }
    }

    /** False for an absent field, an empty one and null. */
    public boolean isPresent() {
        return node != null && !node.getTag().equals(Tag.NULL);
    }

    boolean isMapping() {
        return node instanceof MappingNode && placeholder().isEmpty();
    }

    /** Whether this is a block scalar, whose text starts on the line after its own. */
    boolean isBlock() {
        return node instanceof ScalarNode scalar && scalar.getScalarStyle() == DumperOptions.ScalarStyle.LITERAL;
    }

    /** Whether this is a scalar whose lines YAML has joined with spaces. */
    boolean isFolded() {
        return node instanceof ScalarNode scalar
                && (scalar.getScalarStyle() == DumperOptions.ScalarStyle.FOLDED
                        || (scalar.isPlain() && scalar.getEndMark().getLine() >= lineOf(scalar)));
    }

    /** A scalar as it was written. */
    public String text() {
        if (isPresent() && node instanceof ScalarNode scalar) {
            if (!Text.isStorable(scalar.getValue())) {
                throw invalid("holds a NUL character or half a surrogate pair");
            }
            return scalar.getValue();
        }
        return placeholder().orElseThrow(() -> invalid(isPresent() ? "must be text" : "is required"));
    }

    /** A single value counts as a list of one, and an absent value as an empty list. */
    public List<YamlValue> list() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(element -> new YamlValue("an entry of " + name, lineOf(element), element))
                    .toList();
        }
        return isPresent() ? List.of(this) : List.of();
    }

    /** Each value has the line of its key. Empty for an absent mapping. */
    public Map<String, YamlValue> fields() {
        Map<String, YamlValue> fields = new LinkedHashMap<>();
        if (!isPresent()) {
            return fields;
        }
        if (!(node instanceof MappingNode mapping) || !isMapping()) {
            throw invalid("must be a mapping of keys to values");
        }
        List<YamlValue> merged = new ArrayList<>();
        for (NodeTuple entry : mapping.getValue()) {
            int at = lineOf(entry.getKeyNode());
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw new YamlValue("a key", at, null).invalid("must be text");
            }
            YamlValue value = new YamlValue(Text.quote(key.getValue()), at, entry.getValueNode());
            if (key.getTag().equals(Tag.MERGE)) {
                merged.addAll(value.list());
            } else if (fields.put(key.getValue(), value) != null) {
                throw value.invalid("appears twice");
            }
        }
        merged.forEach(defaults -> defaults.fields().forEach(fields::putIfAbsent));
        return fields;
    }

    public YamlValue get(String key) {
        return fields().getOrDefault(key, new YamlValue(Text.quote(key), line, null));
    }

    /** Fails on any other key. */
    public YamlValue allowing(String... keys) {
        fields().forEach((key, value) -> {
            if (!List.of(keys).contains(key)) {
                throw value.invalid("is not a known key. The keys here are " + String.join(", ", keys));
            }
        });
        return this;
    }

    public JsonNode tree() {
        return tree(text -> {});
    }

    /** Also passes every scalar in the tree to the visitor. */
    public JsonNode tree(Consumer<YamlValue> texts) {
        if (isMapping()) {
            ObjectNode object = NODES.objectNode();
            fields().forEach((key, value) -> object.set(key, value.tree(texts)));
            return object;
        }
        if (node instanceof SequenceNode) {
            return NODES.arrayNode()
                    .addAll(list().stream().map(element -> element.tree(texts)).toList());
        }
        if (!isPresent()) {
            return NODES.nullNode();
        }
        texts.accept(this);
        return node instanceof ScalarNode scalar
                        && scalar.isPlain()
                        && !scalar.getTag().equals(Tag.STR)
                ? plain(text())
                : NODES.textNode(text());
    }

    public CatalogException invalid(String fault) {
        return CatalogException.invalid("Line " + line + ": " + name + " " + fault + ".");
    }

    /** A number with leading zeros is an id more often than it is octal, so it stays as written. */
    private static JsonNode plain(String text) {
        if (text.matches("(?i)true|false")) {
            return NODES.booleanNode(Boolean.parseBoolean(text));
        }
        if (text.matches("[-+]?(0|[1-9][0-9]{0,18})") && new BigInteger(text).bitLength() < Long.SIZE) {
            return NODES.numberNode(Long.parseLong(text));
        }
        if (text.matches("[-+]?(0|[1-9][0-9]*)?(\\.[0-9]+([eE][-+]?[0-9]{1,2})?|(?<=[0-9])[eE][-+]?[0-9]{1,2})")) {
            return NODES.numberNode(Double.parseDouble(text));
        }
        return NODES.textNode(text);
    }

    /** Without quotes, YAML reads {@code {{ ENV.X }}} as a mapping whose key is a mapping. */
    private Optional<String> placeholder() {
        if (node instanceof MappingNode outer
                && outer.getValue().size() == 1
                && outer.getValue().get(0).getKeyNode() instanceof MappingNode inner
                && inner.getValue().size() == 1
                && inner.getValue().get(0).getKeyNode() instanceof ScalarNode variable) {
            return Optional.of("{{ " + variable.getValue() + " }}");
        }
        return Optional.empty();
    }

    /** With aliases, a short document can expand to a huge or cyclic tree. */
    private static void requireBoundedExpansion(@Nullable Node node, int depth, AtomicInteger weight) {
        int own = node instanceof ScalarNode scalar ? 1 + scalar.getValue().length() / 32 : 1;
        if (depth > MAX_DEPTH || weight.addAndGet(own) > MAX_VALUES) {
            throw CatalogException.invalid("The YAML text is too large or too deep once its aliases are expanded.");
        }
        if (node instanceof SequenceNode sequence) {
            sequence.getValue().forEach(element -> requireBoundedExpansion(element, depth + 1, weight));
        } else if (node instanceof MappingNode mapping) {
            for (NodeTuple entry : mapping.getValue()) {
                requireBoundedExpansion(entry.getKeyNode(), depth + 1, weight);
                requireBoundedExpansion(entry.getValueNode(), depth + 1, weight);
            }
        }
    }

    /** JSON may be indented with tabs, which the YAML parser refuses. */
    private static boolean isJson(String text) {
        try {
            return text.stripLeading().startsWith("{")
                    && Json.MAPPER.readTree(text).isObject();
        } catch (JsonProcessingException e) {
            return false;
        }
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
