package dev.sluice.postgres.catalog;

import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.catalog.ScopedNamespace;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Namespace;
import dev.sluice.model.Text;
import dev.sluice.postgres.identity.Grantees;
import dev.sluice.postgres.sql.Sql;
import dev.sluice.postgres.sql.SqlErrors.Violation;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Catalogs and schemas. Unique names, living parents and emptiness all come from constraints, so races cannot break them. */
@Singleton
class NamespaceRepository implements PanacheRepositoryBase<NamespaceRow, UUID> {
    private final Sql sql;
    private final Grantees grantees;

    NamespaceRepository(Sql sql, Grantees grantees) {
        this.sql = sql;
        this.grantees = grantees;
    }

    Namespace describe(Securable namespace) {
        return sql.transaction(() -> findByIdOptional(namespace.id())
                .orElseThrow(() -> gone(namespace))
                .toNamespace());
    }

    void insert(Securable parent, Namespace namespace) {
        NamespaceRow row = new NamespaceRow();
        row.parentId = parent.id();
        row.assign(namespace);
        try {
            sql.run(() -> persistAndFlush(row));
        } catch (Violation e) {
            if (e.isOf("namespaces_parent")) {
                throw gone(parent);
            }
            throw e.isOf("namespaces_name") ? nameTaken(childKind(parent), Text.quote(namespace.name())) : e;
        }
    }

    Namespace change(Securable namespace, UnaryOperator<Namespace> change) {
        try {
            return sql.transaction(() -> {
                NamespaceRow row = locked(namespace);
                Namespace changed = change.apply(row.toNamespace());
                if (!changed.owner().equals(row.owner)) {
                    grantees.admitOwner(changed.owner());
                }
                row.assign(changed);
                flush();
                return row.toNamespace();
            });
        } catch (Violation e) {
            throw e.isOf("namespaces_name") ? nameTaken(namespace.kind(), "as new_name says") : e;
        }
    }

    List<ScopedNamespace> children(Scope parent, String afterKey, int limit) {
        Kind kind = childKind(parent.leaf());
        return sql.transaction(() -> find(
                        "parentId = ?1 and nameKey > ?2 order by nameKey",
                        parent.leaf().id(),
                        afterKey)
                .range(0, limit - 1)
                .list()
                .stream()
                .map(row -> new ScopedNamespace(
                        parent.child(new Securable(kind, row.id, row.name, row.owner), null, Set.of()),
                        row.toNamespace()))
                .toList());
    }

    /** Deletes a namespace in one transaction with whatever empties it first. */
    void remove(Securable namespace, boolean withSchemas, Runnable emptying) {
        try {
            sql.run(() -> {
                emptying.run();
                if (withSchemas) {
                    delete("parentId", namespace.id());
                }
                if (delete("id", namespace.id()) == 0) {
                    throw gone(namespace);
                }
            });
        } catch (Violation e) {
            if (e.isOf("namespaces_parent") || e.isOf("tables_parented")) {
                throw ErrorKind.NOT_EMPTY.error("The " + namespace.kind().label() + " " + Text.quote(namespace.name())
                        + " is not empty. Empty it, or delete it with force=true.");
            }
            throw e;
        }
    }

    static CatalogException gone(Securable namespace) {
        ErrorKind kind = namespace.kind() == Kind.CATALOG ? ErrorKind.NO_SUCH_CATALOG : ErrorKind.NO_SUCH_SCHEMA;
        return kind.error(
                "The " + namespace.kind().label() + " " + Text.quote(namespace.name()) + " has just been deleted.");
    }

    private NamespaceRow locked(Securable namespace) {
        return findByIdOptional(namespace.id(), LockModeType.PESSIMISTIC_WRITE).orElseThrow(() -> gone(namespace));
    }

    private static Kind childKind(Securable parent) {
        return parent.kind() == Kind.METASTORE ? Kind.CATALOG : Kind.SCHEMA;
    }

    private static CatalogException nameTaken(Kind kind, String name) {
        return (kind == Kind.CATALOG ? ErrorKind.CATALOG_EXISTS : ErrorKind.SCHEMA_EXISTS)
                .error("A " + kind.label() + " named " + name + " already exists.");
    }
}
