package dev.sluice.hooks.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.hooks.http.Call;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import dev.sluice.model.Text;
import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The {@code properties} of a hook, by its type. Placeholders are not yet replaced. */
public sealed interface HookProperties {
    /**
     * Has either an inline script or a script's path.
     *
     * @param line the action file's line where the script starts, or where its path is
     */
    record Lua(@Nullable String script, @Nullable String scriptPath, int line, JsonNode args)
            implements HookProperties {
        static Lua parse(YamlValue values, Placeholders placeholders) {
            values.allowing("script", "script_path", "args", "timeout");
            YamlValue script = values.get("script");
            YamlValue path = values.get("script_path");
            if (script.isPresent() == path.isPresent()) {
                throw values.invalid("of a Lua hook must have either script or script_path");
            }
            // The code before the comment is often valid Lua, and the hook would then allow everything.
            if (script.isFolded() && script.text().contains("--")) {
                throw script.invalid(
                        "is folded into one line, where a comment hides the code after it. Write script: |");
            }
            JsonNode args =
                    values.get("args").isPresent() ? values.get("args").tree(placeholders::allowedIn) : Json.object();
            return script.isPresent()
                    ? new Lua(script.text(), null, script.line() + (script.isBlock() ? 1 : 0), args)
                    : new Lua(null, path.text(), path.line(), args);
        }
    }

    /** A hook that calls one server. */
    sealed interface Remote extends HookProperties {
        URI url();

        int urlLine();
    }

    record Webhook(
            URI url,
            int urlLine,
            Map<String, List<String>> headers,
            Map<String, List<String>> query,
            Optional<String> secret)
            implements Remote {
        static Webhook parse(YamlValue values, Placeholders placeholders) {
            values.allowing("url", "timeout", "headers", "query_params", "secret");
            values.get("headers")
                    .fields()
                    .forEach((name, value) -> value.list()
                            .forEach(entry -> checked(value, () -> Call.requireHeader(name, entry.text()))));
            return new Webhook(
                    urlOf(values),
                    values.get("url").line(),
                    lists(values.get("headers"), placeholders),
                    lists(values.get("query_params"), placeholders),
                    Optional.of(values.get("secret"))
                            .filter(YamlValue::isPresent)
                            .map(placeholders::allowedIn));
        }

        private static Map<String, List<String>> lists(YamlValue mapping, Placeholders placeholders) {
            Map<String, List<String>> lists = new LinkedHashMap<>();
            mapping.fields()
                    .forEach((name, value) -> lists.put(
                            name,
                            value.list().stream().map(placeholders::allowedIn).toList()));
            return Collections.unmodifiableMap(lists);
        }
    }

    record Airflow(URI url, int urlLine, String dagId, String username, String password, JsonNode conf, boolean waits)
            implements Remote {
        static Airflow parse(YamlValue values, Placeholders placeholders) {
            values.allowing("url", "dag_id", "username", "password", "dag_conf", "wait_for_dag", "timeout");
            URI url = urlOf(values);
            if (url.getRawQuery() != null) {
                throw values.get("url").invalid("must be Airflow's address, without a query");
            }
            YamlValue dag = values.get("dag_id");
            if (!dag.text().matches("(?U)(?!\\.+$)[\\w.-]{1,250}")) {
                throw dag.invalid("must be 1 to 250 letters, digits, dashes, dots and underscores");
            }
            ObjectNode conf = Json.object();
            values.get("dag_conf").fields().forEach((key, value) -> conf.set(key, value.tree(Placeholders::refusedIn)));
            return new Airflow(
                    url,
                    values.get("url").line(),
                    dag.text(),
                    Placeholders.refusedIn(values.get("username")),
                    placeholders.allowedIn(values.get("password")),
                    conf,
                    flag(values.get("wait_for_dag")));
        }

        private static boolean flag(YamlValue value) {
            if (value.isPresent() && !value.text().matches("(?i)true|false|yes|no|on|off")) {
                throw value.invalid("must be true or false, but is " + Text.quote(value.text()));
            }
            return value.isPresent() && value.text().matches("(?i)true|yes|on");
        }
    }

    private static URI urlOf(YamlValue values) {
        YamlValue url = values.get("url");
        String text = Placeholders.refusedIn(url);
        return checked(url, () -> Call.url(text));
    }

    private static <T> T checked(YamlValue value, Supplier<T> reader) {
        try {
            return reader.get();
        } catch (CatalogException e) {
            throw value.invalid("is not valid: " + e.getMessage());
        }
    }
}
