package dev.sluice.console.form;

import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.http.ErrorReply;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.core.Response;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * A page that says what will happen and asks, and the action behind its button. Both have one address: a resource returns the
 * dialog, and the request's method picks the half. After a refusal, the form comes back with the input kept.
 */
public final class Dialog {
    private static final String OBJECT_ID = "object-id";
    private static final String STATE = "state";
    private static final Pattern LINE = Pattern.compile("(?:^Line |Lua: [^:]*:)([0-9]{1,7}):");
    private static final Set<ErrorKind> NAME_TAKEN = EnumSet.of(
            ErrorKind.ALREADY_EXISTS, ErrorKind.CATALOG_EXISTS, ErrorKind.SCHEMA_EXISTS, ErrorKind.TABLE_EXISTS);

    /** A field as it is shown. An error in code also has its line's number and text. */
    public record Input(
            Field field,
            @Nullable String error,
            @Nullable Integer line,
            @Nullable String lineText) {}

    private final List<Supplier<List<String>>> explanation = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();
    private final Pages pages;
    private final Place place;
    private final String offer;
    private final String title;
    private String back;
    private String button;
    private String state = "";
    private boolean destructive;
    private @Nullable Function<Form, Response> action;

    /** The dialog opens only if the place offers this path. The action must still go through the gate. */
    public Dialog(Pages pages, Place place, String offer, String title) {
        this.pages = pages;
        this.place = place;
        this.offer = offer;
        this.title = title;
        this.button = title;
        this.back = place.href();
        fields.add(Field.hidden(OBJECT_ID, place.scope().leaf().id()));
    }

    public Dialog says(String paragraph) {
        return says(() -> List.of(paragraph));
    }

    /** For paragraphs that take work, such as a dry run. */
    public Dialog says(Supplier<List<String>> paragraphs) {
        explanation.add(paragraphs);
        return this;
    }

    public Dialog asks(Field field) {
        fields.add(field);
        return this;
    }

    /** Refuses the form if these values have changed since it was opened, so that it undoes nobody's change. */
    public Dialog reliesOn(@Nullable Object... values) {
        state = DigestUtils.sha256Hex(Json.write(values));
        return asks(Field.hidden(STATE, state));
    }

    /** Where Cancel leads, if not to the place. */
    public Dialog backTo(String href) {
        back = href;
        return this;
    }

    public Dialog destructive() {
        destructive = true;
        return this;
    }

    public Dialog on(String buttonLabel, Function<Form, Response> work) {
        button = buttonLabel;
        action = work;
        return this;
    }

    @GET
    public Response show() {
        if (!place.offers(offer)) {
            throw ErrorKind.PERMISSION_DENIED.error(place.refusalOf(offer));
        }
        return page(
                        fields.stream()
                                .map(field -> new Input(field, null, null, null))
                                .toList(),
                        null)
                .send();
    }

    @POST
    public Response submit(@Nullable Form form) {
        if (form == null
                || !form.text(OBJECT_ID).equals(place.scope().leaf().id().toString())) {
            throw ErrorKind.REQUIREMENT_CONFLICT.error(
                    "This form was opened for another object of the same name, so nothing was done. Open it again.");
        }
        try {
            if (!form.text(STATE).equals(state)) {
                throw ErrorKind.REQUIREMENT_CONFLICT.error(
                        "Someone has changed or deleted this since you opened the form, so nothing was done. Copy what you typed, and open it again.");
            }
            return Objects.requireNonNull(action).apply(form);
        } catch (Form.FieldError e) {
            return refuse(form, e.field, e.refusal);
        } catch (CatalogException e) {
            if (e.kind() == ErrorKind.UNAUTHENTICATED || e.kind() == ErrorKind.INTERNAL) {
                throw e;
            }
            return refuse(form, NAME_TAKEN.contains(e.kind()) ? "name" : "", e);
        }
    }

    private Response refuse(Form form, String culprit, CatalogException refusal) {
        if (!place.offers(offer)) {
            throw refusal;
        }
        List<Input> inputs = fields.stream()
                .map(field -> field.values(form.all(field.name())))
                .map(field -> field.name().equals(culprit)
                        ? withError(field, refusal.getMessage())
                        : new Input(field, null, null, null))
                .toList();
        boolean isBesideField = inputs.stream().anyMatch(input -> input.error() != null);
        return page(inputs, isBesideField ? null : refusal.getMessage()).send(ErrorReply.statusOf(refusal.kind()));
    }

    private static Input withError(Field field, String message) {
        Matcher place = LINE.matcher(message);
        if (field.type() != Field.Type.CODE || !place.find()) {
            return new Input(field, message, null, null);
        }
        int line = Integer.parseInt(place.group(1));
        return new Input(
                field,
                message,
                line,
                field.first().lines().skip(Math.max(0, line - 1)).findFirst().orElse(""));
    }

    private Page page(List<Input> inputs, @Nullable String error) {
        return pages.page(place, "dialog")
                .with("title", title)
                .with(
                        "paragraphs",
                        explanation.stream()
                                .flatMap(part -> part.get().stream())
                                .toList())
                .with("inputs", inputs)
                .with("wide", fields.stream().anyMatch(field -> field.type() == Field.Type.CODE))
                .with("error", error)
                .with("button", button)
                .with("destructive", destructive)
                .with("back", back);
    }
}
