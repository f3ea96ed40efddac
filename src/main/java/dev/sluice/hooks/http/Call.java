package dev.sluice.hooks.http;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An outbound request. Its error messages omit header values and the query, which may hold secrets. */
public record Call(
        String method,
        URI url,
        List<Map.Entry<String, String>> headers,
        @Nullable Content body) {
    public static Call get(URI url) {
        return new Call("GET", url, List.of(), null);
    }

    public static Call post(URI url, String json) {
        return new Call("POST", url, List.of(Map.entry("Content-Type", "application/json")), Content.of(json));
    }

    public static URI url(String text) {
        URI url;
        try {
            url = new URI(text.strip());
        } catch (URISyntaxException e) {
            throw ErrorKind.INVALID_VALUE.error("the URL is malformed: " + e.getReason(), e);
        }
        if (!String.valueOf(url.getScheme()).matches("(?i)https?") || url.getHost() == null || url.getPort() > 65_535) {
            throw CatalogException.invalid(
                    "a URL must start with http:// or https:// and a host name of letters, digits, dashes and dots");
        }
        if (url.getRawUserInfo() != null || url.getRawFragment() != null) {
            throw CatalogException.invalid("a URL must have no user name, password or fragment");
        }
        return url;
    }

    public static Map.Entry<String, String> requireHeader(String name, String value) {
        try {
            HttpRequest.newBuilder().header(name, value);
        } catch (IllegalArgumentException e) {
            throw CatalogException.invalid("the header " + Text.quote(name)
                    + " is set by the server, or its name or value holds a character that HTTP forbids");
        }
        if (value.chars().anyMatch(character -> character > '~')) {
            throw CatalogException.invalid("the value of the header " + Text.quote(name) + " must be ASCII");
        }
        return Map.entry(name, value);
    }

    /** Replaces any header of that name. */
    public Call with(String name, List<String> values) {
        Stream<Map.Entry<String, String>> others =
                headers.stream().filter(header -> !header.getKey().equalsIgnoreCase(name));
        return new Call(
                method,
                url,
                Stream.concat(others, values.stream().map(value -> requireHeader(name, value)))
                        .toList(),
                body);
    }

    public Call with(String name, String value) {
        return with(name, List.of(value));
    }

    @Override
    public String toString() {
        return method + " " + url.getScheme() + "://" + url.getRawAuthority() + url.getRawPath();
    }
}
