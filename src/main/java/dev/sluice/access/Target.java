package dev.sluice.access;

import dev.sluice.access.Securable.Kind;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.TableStatus;
import dev.sluice.model.Text;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** What an action is about, as the caller named it. Names are not validated: an impossible one is simply not found. */
public sealed interface Target {
    Target METASTORE = new Metastore();

    /** The error for a scope that lacks this target, or nothing if it is all there. */
    Optional<CatalogException> missingFrom(Scope scope);

    record Metastore() implements Target {
        @Override
        public Optional<CatalogException> missingFrom(Scope scope) {
            return Optional.empty();
        }

        @Override
        public String toString() {
            return "metastore";
        }
    }

    record CatalogName(String catalog) implements Target {
        public SchemaName schema(String schema) {
            return new SchemaName(catalog, schema);
        }

        @Override
        public Optional<CatalogException> missingFrom(Scope scope) {
            return absence(scope, Kind.CATALOG, ErrorKind.NO_SUCH_CATALOG, "catalog", this);
        }

        @Override
        public String toString() {
            return catalog;
        }
    }

    record SchemaName(String catalog, String schema) implements Target {
        public TableName table(String table) {
            return new TableName(catalog, schema, table);
        }

        @Override
        public Optional<CatalogException> missingFrom(Scope scope) {
            return new CatalogName(catalog)
                    .missingFrom(scope)
                    .or(() -> absence(scope, Kind.SCHEMA, ErrorKind.NO_SUCH_SCHEMA, "schema", this));
        }

        @Override
        public String toString() {
            return catalog + "." + schema;
        }
    }

    /** An active table. */
    record TableName(String catalog, String schema, String table) implements Target {
        public SchemaName parent() {
            return new SchemaName(catalog, schema);
        }

        @Override
        public Optional<CatalogException> missingFrom(Scope scope) {
            return parent().missingFrom(scope)
                    .or(() -> absence(scope, Kind.TABLE, ErrorKind.NO_SUCH_TABLE, "table", this));
        }

        @Override
        public String toString() {
            return catalog + "." + schema + "." + table;
        }
    }

    /** The table with this id, if it has this status. */
    record TableId(UUID id, TableStatus status) implements Target {
        public static TableId active(UUID id) {
            return new TableId(id, TableStatus.ACTIVE);
        }

        @Override
        public Optional<CatalogException> missingFrom(Scope scope) {
            return absence(
                    scope,
                    Kind.TABLE,
                    ErrorKind.NO_SUCH_TABLE,
                    status.name().toLowerCase(Locale.ROOT) + " table with the id",
                    this);
        }

        @Override
        public String toString() {
            return id.toString();
        }
    }

    /** The staged or active table of a schema that lies exactly at a location. */
    record TableAt(SchemaName schema, Location location) implements Target {
        @Override
        public Optional<CatalogException> missingFrom(Scope scope) {
            return schema.missingFrom(scope)
                    .or(() -> absence(
                            scope, Kind.TABLE, ErrorKind.NO_SUCH_TABLE, "staging table of this schema at", this));
        }

        @Override
        public String toString() {
            return location.toString();
        }
    }

    /** A path. Its scope holds the staged or active table that contains it, or else the external location that does. */
    record StoragePath(Location location) implements Target {
        @Override
        public Optional<CatalogException> missingFrom(Scope scope) {
            return Optional.empty();
        }

        @Override
        public String toString() {
            return location.toString();
        }
    }

    /** A path. Its scope holds only the external location that contains it, if there is one. */
    record CoverOf(Location location) implements Target {
        @Override
        public Optional<CatalogException> missingFrom(Scope scope) {
            return Optional.empty();
        }

        @Override
        public String toString() {
            return location.toString();
        }
    }

    record CredentialName(String name) implements Target {
        @Override
        public Optional<CatalogException> missingFrom(Scope scope) {
            return absence(scope, Kind.STORAGE_CREDENTIAL, ErrorKind.NOT_FOUND, "storage credential", this);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    record ExternalLocationName(String name) implements Target {
        @Override
        public Optional<CatalogException> missingFrom(Scope scope) {
            return absence(scope, Kind.EXTERNAL_LOCATION, ErrorKind.NOT_FOUND, "external location", this);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private static Optional<CatalogException> absence(
            Scope scope, Kind kind, ErrorKind error, String what, Target target) {
        return scope.find(kind).isPresent()
                ? Optional.empty()
                : Optional.of(error.error("There is no " + what + " " + Text.quote(target) + "."));
    }
}
