package dev.sluice.hooks.file;

import dev.sluice.model.Text;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * One entry under {@code hooks}.
 *
 * @param variables the operator's variables that it uses, each with its line
 */
public record Hook(
        String id,
        String type,
        Condition condition,
        Optional<Duration> timeout,
        HookProperties properties,
        Map<String, Integer> variables) {
    /** When a hook runs, given whether one before it has failed. */
    public enum Condition {
        SUCCESS,
        FAILURE,
        ALWAYS,
        NEVER;

        public boolean holds(boolean afterFailure) {
            return this == ALWAYS || this == (afterFailure ? FAILURE : SUCCESS);
        }
    }

    static Hook parse(YamlValue entry) {
        entry.allowing("id", "type", "description", "if", "properties");
        YamlValue id = entry.get("id");
        if (!id.text().matches("[A-Za-z0-9_][A-Za-z0-9_-]{0,99}")) {
            throw id.invalid("must be 1 to 100 letters, digits, dashes and underscores");
        }
        YamlValue type = entry.get("type");
        YamlValue values = entry.get("properties");
        Placeholders placeholders = new Placeholders();
        HookProperties properties = switch (type.text()) {
            case "lua" -> HookProperties.Lua.parse(values, placeholders);
            case "webhook" -> HookProperties.Webhook.parse(values, placeholders);
            case "airflow" -> HookProperties.Airflow.parse(values, placeholders);
            default -> throw type.invalid("must be lua, webhook or airflow, but is " + Text.quote(type.text()));
        };
        return new Hook(
                id.text(),
                type.text(),
                condition(entry.get("if")),
                Timeouts.parse(values.get("timeout")),
                properties,
                placeholders.lines());
    }

    private static Condition condition(YamlValue value) {
        return switch (value.isPresent() ? value.text().replaceAll("\\s", "").toLowerCase(Locale.ROOT) : "") {
            case "", "success()" -> Condition.SUCCESS;
            case "failure()" -> Condition.FAILURE;
            case "true" -> Condition.ALWAYS;
            case "false" -> Condition.NEVER;
            default ->
                throw value.invalid("must be success(), failure(), true or false, but is " + Text.quote(value.text()));
        };
    }
}
