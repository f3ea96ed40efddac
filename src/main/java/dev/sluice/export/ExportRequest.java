package dev.sluice.export;

import dev.sluice.model.CatalogException;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The export that a caller asks for.
 *
 * @param location absent for one beside the table
 * @param version absent for one that follows the table
 */
public record ExportRequest(
        ExportFormat format,
        @Nullable Location location,
        @Nullable Long version) {
    private static final List<String> FIELDS = List.of("format", "location", "version");

    /** Refuses unknown fields: a misspelt {@code version} would publish every later commit. */
    public static ExportRequest parse(JsonValue body) {
        body.object().fieldNames().forEachRemaining(field -> {
            if (!FIELDS.contains(field)) {
                throw CatalogException.invalid(
                        "An export has no field " + Text.quote(field) + ". Its fields are " + FIELDS + ".");
            }
        });
        return new ExportRequest(
                body.get("format").parsed(ExportFormat::parse),
                body.get("location").orNull(JsonValue::location),
                body.get("version").orNull(version -> version.atLeast(0)));
    }

    Export.Plan planFor(Supplier<Location> table) {
        return new Export.Plan(
                format, location == null ? format.beside(table.get()) : location, location == null, version);
    }
}
