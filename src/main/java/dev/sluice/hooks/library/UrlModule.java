package dev.sluice.hooks.library;

import dev.sluice.hooks.lua.LuaArguments;
import dev.sluice.hooks.lua.LuaModule;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public final class UrlModule {
    /** The reference expression of RFC 3986, which unlike {@link URI} accepts the spaces of an object key. */
    private static final Pattern PARTS =
            Pattern.compile("(?s)(?:([^:/?#]+):)?(?://(?:[^/?#]*@)?([^/?#]*))?([^?#]*)(?:\\?([^#]*))?(?:#(.*))?");

    /** The text as one path segment or query value. */
    public static String escape(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    @Produces
    @Singleton
    LuaModule url() {
        return SmallModules.pure(
                "net/url",
                Map.of(
                        "parse", arguments -> parse(arguments.text(1)),
                        "query_escape", arguments -> escape(arguments.text(1)).replace("%20", "+"),
                        "query_unescape", arguments -> unescape(arguments.text(1)),
                        "path_escape", arguments -> keeping("$&+=:@", arguments.text(1)),
                        "build_url", UrlModule::build));
    }

    private static Map<String, String> parse(String url) {
        Matcher parts = PARTS.matcher(url);
        if (!parts.matches()) {
            throw CatalogException.invalid(Text.quote(url) + " is not a URL");
        }
        IntFunction<String> part = index -> Objects.requireNonNullElse(parts.group(index), "");
        return Map.of(
                "scheme", part.apply(1).toLowerCase(Locale.ROOT),
                "host", part.apply(2),
                "path", unescape(part.apply(3).replace("+", "%2B")),
                "query", part.apply(4),
                "fragment", unescape(part.apply(5).replace("+", "%2B")));
    }

    private static String build(LuaArguments arguments) {
        String path = keeping("/$&+=:@,;", arguments.text(3, ""));
        return arguments.text(1) + "://" + arguments.text(2) + (path.isEmpty() || path.startsWith("/") ? "" : "/")
                + path
                + (arguments.text(4, "").isEmpty() ? "" : "?" + arguments.text(4))
                + (arguments.text(5, "").isEmpty() ? "" : "#" + escape(arguments.text(5)));
    }

    private static String keeping(String characters, String text) {
        String escaped = escape(text);
        for (String character : characters.split("", -1)) {
            escaped = escaped.replace(escape(character), character);
        }
        return escaped;
    }

    private static String unescape(String text) {
        try {
            return URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw ErrorKind.INVALID_VALUE.error(Text.quote(text) + " holds a % that starts no escape", e);
        }
    }
}
