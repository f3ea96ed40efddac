package dev.sluice.catalog.namespace;

import dev.sluice.model.Namespace;
import java.util.HashMap;
import java.util.Map;

/** Spark sends a schema's comment as a property, and reads it back from the field, so the two are kept in step. */
final class CommentProperty {
    private static final String KEY = "comment";

    private CommentProperty() {}

    static Namespace.Definition applyTo(Namespace.Definition schema) {
        return schema.comment() != null
                ? schema
                : new Namespace.Definition(
                        schema.name(), schema.properties().get(KEY), schema.properties(), schema.storageRoot());
    }

    /** If the edit changes only the comment or only the property, the other follows. */
    static Namespace.Edit applyTo(Namespace.Edit edit, Namespace current) {
        String comment = edit.comment();
        Map<String, String> properties = edit.properties();
        if (comment == null && properties != null) {
            String stated = properties.get(KEY);
            if (stated != null && !stated.equals(current.properties().get(KEY))) {
                comment = stated;
            }
        } else if (comment != null && properties == null) {
            properties = new HashMap<>(current.properties());
            properties.replace(KEY, comment);
        }
        return new Namespace.Edit(edit.name(), comment, properties, edit.owner());
    }
}
