package dev.sluice.postgres.location;

import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Name;
import dev.sluice.model.Text;
import dev.sluice.postgres.sql.SqlErrors.Violation;
import java.util.List;

/** What the rows of storage credentials and of external locations have in common. */
final class StorageRows {
    private StorageRows() {}

    static <T> T only(List<T> found, Securable wanted) {
        if (found.isEmpty()) {
            throw ErrorKind.NOT_FOUND.error(
                    "The " + wanted.kind().label() + " " + Text.quote(wanted.name()) + " has just been deleted.");
        }
        return found.get(0);
    }

    static RuntimeException translate(Violation violation, Kind kind, Name name) {
        if (violation.isOf("storage_credentials_name") || violation.isOf("external_locations_name")) {
            return ErrorKind.ALREADY_EXISTS.error("The " + kind.label() + " " + Text.quote(name) + " already exists.");
        }
        return violation.isOf("external_locations_credential")
                ? ErrorKind.NOT_FOUND.error("The storage credential has just been deleted.")
                : violation;
    }
}
