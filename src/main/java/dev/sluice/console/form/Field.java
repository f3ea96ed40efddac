package dev.sluice.console.form;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One input of a form. {@code values} are those that it starts with. */
public record Field(
        Type type,
        String name,
        String label,
        @Nullable String hint,
        List<String> values,
        List<Option> options,
        boolean required) {

    public enum Type {
        TEXT,
        LINES,
        /** An editor with numbered lines. */
        CODE,
        SELECT,
        CHECKBOX,
        CHECKBOXES,
        HIDDEN
    }

    public record Option(String value, String label) {}

    public static Field text(String name, String label) {
        return of(Type.TEXT, name, label, List.of());
    }

    public static Field lines(String name, String label) {
        return of(Type.LINES, name, label, List.of());
    }

    public static Field code(String name, String label) {
        return of(Type.CODE, name, label, List.of());
    }

    public static Field select(String name, String label, List<Option> options) {
        return of(Type.SELECT, name, label, options);
    }

    public static Field checkbox(String name, String label, boolean checked) {
        return of(Type.CHECKBOX, name, label, List.of()).value(checked ? "on" : null);
    }

    public static Field checkboxes(String name, String label, List<Option> options) {
        return of(Type.CHECKBOXES, name, label, options);
    }

    public static Field hidden(String name, Object value) {
        return of(Type.HIDDEN, name, "", List.of()).value(value.toString());
    }

    public Field hint(String text) {
        return new Field(type, name, label, text, values, options, required);
    }

    public Field value(@Nullable String value) {
        return values(Stream.ofNullable(value).toList());
    }

    public Field values(List<String> given) {
        return new Field(type, name, label, hint, given, options, required);
    }

    public Field mandatory() {
        return new Field(type, name, label, hint, values, options, true);
    }

    public String first() {
        return values.isEmpty() ? "" : values.get(0);
    }

    private static Field of(Type type, String name, String label, List<Option> options) {
        return new Field(type, name, label, null, List.of(), options, false);
    }
}
