package dev.sluice.hooks.library;

import com.fasterxml.jackson.databind.node.BinaryNode;
import dev.sluice.hooks.http.Call;
import dev.sluice.hooks.http.Outbound;
import dev.sluice.hooks.http.Reply;
import dev.sluice.hooks.lua.HookContext;
import dev.sluice.hooks.lua.LuaFunction;
import dev.sluice.hooks.lua.LuaModule;
import dev.sluice.model.CatalogException;
import dev.sluice.model.JsonValue;
import dev.sluice.storage.Content;
import io.netty.handler.codec.http.HttpResponseStatus;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Singleton
record HttpModule(Outbound outbound) implements LuaModule {
    private static final List<String> METHODS = List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

    @Override
    public List<String> names() {
        return List.of("net/http");
    }

    @Override
    public Map<String, LuaFunction> open(HookContext context) {
        return Map.of("request", arguments -> {
            Call call = arguments.value(1).isObject()
                    ? call(arguments.table(1))
                    : call(arguments.text(1), arguments.has(2) ? arguments.bytes(2) : null, null);
            outbound.requireAllowed(call.url());
            if (context.dryRun()) {
                throw CatalogException.invalid(
                        "a dry run does not send " + call + " unless it is started with \"send\": true");
            }
            Reply reply = outbound.send(call, context.deadline());
            Map<String, Object> headers = new HashMap<>();
            reply.headers()
                    .forEach((name, values) ->
                            headers.put(capitalized(name), values.size() == 1 ? values.get(0) : values));
            return LuaFunction.results(
                    reply.status(),
                    reply.body(),
                    headers,
                    HttpResponseStatus.valueOf(reply.status()).toString());
        });
    }

    private static Call call(JsonValue request) {
        byte[] body = request.get("body")
                .orNull(value -> value.node() instanceof BinaryNode binary
                        ? binary.binaryValue()
                        : value.text().getBytes(StandardCharsets.UTF_8));
        Call call = call(request.get("url").text(), body, request.get("method").orNull(JsonValue::text));
        Map<String, List<String>> headers = request.get("headers")
                .optional(table -> table.map(value -> value.node().isArray() ? value.texts() : List.of(value.text())))
                .orElse(Map.of());
        if (headers.values().stream().mapToInt(List::size).sum() > 100) {
            throw CatalogException.invalid("a request may have at most 100 headers");
        }
        for (Map.Entry<String, List<String>> header : headers.entrySet()) {
            call = call.with(header.getKey(), header.getValue());
        }
        return call;
    }

    private static Call call(String url, byte @Nullable [] body, @Nullable String given) {
        String method = given != null ? given.toUpperCase(Locale.ROOT) : body == null ? "GET" : "POST";
        if (!METHODS.contains(method)) {
            throw CatalogException.invalid("the method must be one of " + String.join(", ", METHODS));
        }
        return new Call(method, Call.url(url), List.of(), body == null ? null : Content.of(body));
    }

    /** As in {@code Content-Type}, whatever case the host used. */
    private static String capitalized(String header) {
        return Pattern.compile("(?<=^|-)[a-z]")
                .matcher(header.toLowerCase(Locale.ROOT))
                .replaceAll(letter -> letter.group().toUpperCase(Locale.ROOT));
    }
}
