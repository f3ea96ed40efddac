package dev.sluice.hooks.lua;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.CatalogException;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The encoding of values between the server and {@code lua/sandbox.lua}: a tag, then big-endian content. Unlike JSON it
 * carries any bytes, distinguishes integers from floats, and is read by Lua's own {@code string.unpack}.
 */
final class Wire {
    static final int MAX_BYTES_FROM_WORKER = 4 << 20;
    private static final int MAX_BYTES_TO_WORKER = 32 << 20;
    /** Bounds the tree that one message becomes in the server's memory. */
    private static final int MAX_VALUES = 250_000;

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private Wire() {}

    /** A {@link Supplier} in a map is fetched when the script first reads that field. */
    static byte[] encode(Object value, ToIntBiFunction<String, LuaFunction> handles) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
        try {
            new Writer(new DataOutputStream(bytes), handles).write("a function", value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static JsonNode decode(byte[] message) {
        return new Reader(ByteBuffer.wrap(message)).read();
    }

    private record Writer(DataOutputStream out, ToIntBiFunction<String, LuaFunction> handles) {
        void write(String name, @Nullable Object value) throws IOException {
            if (value == null) {
                out.write('n');
            } else if (value instanceof String text) {
                write(name, text.getBytes(StandardCharsets.UTF_8));
            } else if (value instanceof byte[] bytes) {
                head('s', bytes.length);
                out.write(bytes);
            } else if (value instanceof Boolean truth) {
                out.write(truth ? 't' : 'f');
            } else if (value instanceof Long || value instanceof Integer) {
                out.write('i');
                out.writeLong(((Number) value).longValue());
            } else if (value instanceof Number number) {
                out.write('d');
                out.writeDouble(number.doubleValue());
            } else if (value instanceof Map<?, ?> map) {
                entries(map.entrySet());
            } else if (value instanceof Collection<?> list) {
                elements(list.size(), list);
            } else if (value instanceof JsonNode node) {
                tree(node);
            } else if (value instanceof LuaFunction function) {
                head('c', handles.applyAsInt(name, function));
            } else {
                Supplier<?> deferred = (Supplier<?>) value;
                head('z', handles.applyAsInt(name, arguments -> deferred.get()));
            }
            if (out.size() > MAX_BYTES_TO_WORKER) {
                throw CatalogException.invalid("the result is over the limit of 32 MiB");
            }
        }

        private void tree(JsonNode node) throws IOException {
            switch (node.getNodeType()) {
                case OBJECT -> entries(node.properties());
                case ARRAY -> elements(node.size(), node);
                case STRING -> write("", node.textValue());
                case BINARY -> write("", node.binaryValue());
                case BOOLEAN -> write("", node.booleanValue());
                case NUMBER -> write("", node.numberValue());
                default -> write("", null);
            }
        }

        private void entries(Set<? extends Map.Entry<?, ?>> entries) throws IOException {
            head('m', entries.size());
            for (Map.Entry<?, ?> entry : entries) {
                write("", entry.getKey());
                write(entry.getKey().toString(), entry.getValue());
            }
        }

        private void elements(int size, Iterable<?> elements) throws IOException {
            head('a', size);
            for (Object element : elements) {
                write("a function", element);
            }
        }

        private void head(char tag, int number) throws IOException {
            out.write(tag);
            out.writeInt(number);
        }
    }

    private static final class Reader {
        private final ByteBuffer in;
        private int values;

        Reader(ByteBuffer in) {
            this.in = in;
        }

        JsonNode read() {
            if (++values > MAX_VALUES) {
                throw CatalogException.invalid(
                        "the arguments of a library call hold more than " + MAX_VALUES + " values");
            }
            return switch (in.get()) {
                case 's' -> string();
                case 'i' -> NODES.numberNode(in.getLong());
                case 'd' -> NODES.numberNode(in.getDouble());
                case 't' -> NODES.booleanNode(true);
                case 'f' -> NODES.booleanNode(false);
                case 'n' -> NODES.nullNode();
                case 'a' -> array();
                case 'm' -> object();
                default ->
                    throw CatalogException.invalid("a table changed while it was being passed to a library call");
            };
        }

        private JsonNode string() {
            int length = in.getInt();
            ByteBuffer bytes = in.slice(in.position(), length);
            in.position(in.position() + length);
            try {
                return NODES.textNode(
                        StandardCharsets.UTF_8.newDecoder().decode(bytes).toString());
            } catch (CharacterCodingException e) {
                byte[] binary = new byte[length];
                bytes.get(0, binary);
                return NODES.binaryNode(binary);
            }
        }

        private JsonNode array() {
            ArrayNode array = NODES.arrayNode();
            for (int left = in.getInt(); left > 0; left--) {
                array.add(read());
            }
            return array;
        }

        /** Sorted, because the order of a Lua table differs from run to run. */
        private JsonNode object() {
            Map<String, JsonNode> fields = new TreeMap<>();
            for (int left = in.getInt(); left > 0; left--) {
                JsonNode key = read();
                if (!key.isTextual() && !key.isNumber()) {
                    throw CatalogException.invalid("the keys of a table in a library call must be text or numbers");
                }
                fields.put(key.asText(), read());
            }
            return new ObjectNode(NODES, fields);
        }
    }
}
