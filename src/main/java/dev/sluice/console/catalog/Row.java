package dev.sluice.console.catalog;

import dev.sluice.access.Scope;
import dev.sluice.console.page.Links;
import dev.sluice.model.Stamp;
import dev.sluice.model.Text;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A catalog, a schema or a table in a listing. */
public record Row(String name, String href, String type, String comment, String owner, Stamp updated) {
    private static final int MAX_COMMENT_LENGTH = 300;

    static Row of(Scope scope, @Nullable String comment, String type, Stamp updated) {
        return new Row(
                scope.leaf().name(),
                Links.to(scope),
                type,
                Text.storable(Objects.requireNonNullElse(comment, ""), MAX_COMMENT_LENGTH),
                scope.leaf().owner(),
                updated);
    }
}
