package dev.sluice.access;

import dev.sluice.model.TableState;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** An object that has an owner and takes grants. */
public record Securable(Kind kind, UUID id, String name, String owner) {
    /** The parent of every catalog. */
    public static final Securable METASTORE =
            new Securable(Kind.METASTORE, new UUID(0, 0), "metastore", Principal.FIRST_ADMINISTRATOR);

    public enum Kind {
        METASTORE,
        CATALOG,
        SCHEMA,
        TABLE,
        EXTERNAL_LOCATION,
        STORAGE_CREDENTIAL;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }

        /** The kinds whose grants this one inherits, outermost first, and then this one. */
        List<Kind> lineage() {
            return switch (this) {
                case TABLE -> List.of(CATALOG, SCHEMA, TABLE);
                case SCHEMA -> List.of(CATALOG, SCHEMA);
                default -> List.of(this);
            };
        }
    }

    public static Securable of(TableState table) {
        return new Securable(Kind.TABLE, table.id(), table.name().text(), table.owner());
    }
}
