package dev.sluice.console.form;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The values that a browser has sent for a form. A refusal while one is read is shown beside its field. */
public record Form(Map<String, List<String>> values) {

    /** A refusal that belongs to one field. */
    static final class FieldError extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final String field;
        final CatalogException refusal;

        FieldError(String field, CatalogException refusal) {
            super(refusal);
            this.field = field;
            this.refusal = refusal;
        }
    }

    public List<String> all(String field) {
        return values.getOrDefault(field, List.of());
    }

    /** As it was typed, but with plain line feeds. */
    public String verbatim(String field) {
        return all(field).stream().findFirst().orElse("").replace("\r\n", "\n");
    }

    public String text(String field) {
        return verbatim(field).strip();
    }

    public boolean isChecked(String field) {
        return !all(field).isEmpty();
    }

    /** The lines that are not blank. */
    public <T> List<T> lines(String field, Function<String, T> parser) {
        return about(
                field,
                () -> text(field)
                        .lines()
                        .map(String::strip)
                        .filter(line -> !line.isEmpty())
                        .map(parser)
                        .toList());
    }

    public @Nullable String optional(String field) {
        return optional(field, text -> text);
    }

    public <T> @Nullable T optional(String field, Function<String, T> parser) {
        return text(field).isEmpty() ? null : about(field, () -> parser.apply(text(field)));
    }

    public <T> T required(String field, Function<String, T> parser) {
        T value = optional(field, parser);
        if (value == null) {
            throw invalid(field, "Fill this in.");
        }
        return value;
    }

    /** A whole number from zero to {@code max}. */
    public @Nullable Long number(String field, long max) {
        return optional(field, text -> {
            if (!text.matches("[0-9]{1,18}") || Long.parseLong(text) > max) {
                throw CatalogException.invalid("Give a whole number from 0 to " + max + ".");
            }
            return Long.valueOf(text);
        });
    }

    /** Does work whose refusal would be this field's fault. */
    public <T> T about(String field, Supplier<T> work) {
        try {
            return work.get();
        } catch (CatalogException e) {
            throw blame(field, e);
        }
    }

    public RuntimeException blame(String field, CatalogException failure) {
        return failure.kind().isRefusal() && failure.kind() != ErrorKind.UNAUTHENTICATED
                ? new FieldError(field, failure)
                : failure;
    }

    public RuntimeException invalid(String field, String message) {
        return new FieldError(field, CatalogException.invalid(message));
    }
}
