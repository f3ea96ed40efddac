package dev.sluice.rest.classic;

import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableName;
import dev.sluice.model.CatalogException;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Text;

/** Splits dotted names. Extra dots stay in the last part, where they make a name that is not found. */
final class FullNames {
    private FullNames() {}

    static SchemaName schema(String fullName) {
        String[] parts = split(fullName, 2, "catalog.schema");
        return new SchemaName(parts[0], parts[1]);
    }

    /** The schema that a request body names in two fields. */
    static SchemaName schemaOf(JsonValue body) {
        return new SchemaName(
                body.get("catalog_name").text(), body.get("schema_name").text());
    }

    static TableName table(String fullName) {
        String[] parts = split(fullName, 3, "catalog.schema.table");
        return new TableName(parts[0], parts[1], parts[2]);
    }

    private static String[] split(String fullName, int count, String form) {
        String[] parts = fullName.split("\\.", count);
        if (parts.length < count) {
            throw CatalogException.invalid(
                    "full_name must have the form " + form + ", but is " + Text.quote(fullName) + ".");
        }
        return parts;
    }
}
