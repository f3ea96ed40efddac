package dev.sluice.access;

import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.model.Name;
import org.jspecify.annotations.Nullable;

/** What a caller can ask of catalogs and schemas. The target of a create or a listing is the parent. */
public sealed interface NamespaceAction extends Action {

    record CreateNamespace(Target target, Name name) implements NamespaceAction {
        @Override
        public Rule rule() {
            return target instanceof CatalogName
                    ? Rules.USE_CATALOG.and(Rule.grantedOrOwner(Privilege.CREATE_SCHEMA, Kind.CATALOG))
                    : Rule.granted(Privilege.CREATE_CATALOG, Kind.METASTORE).orQuietly(Rules.ADMINISTRATOR);
        }
    }

    record ListNamespaces(Target target) implements NamespaceAction, Read {
        @Override
        public Rule rule() {
            return target instanceof CatalogName ? Rules.SEE_CATALOG : Rules.ANYONE;
        }
    }

    record ReadNamespace(Target target) implements NamespaceAction, Read {
        @Override
        public Rule rule() {
            return target instanceof CatalogName ? Rules.SEE_CATALOG : Rules.SEE_SCHEMA;
        }
    }

    record UpdateNamespace(Target target, @Nullable Grantee owner) implements NamespaceAction {
        @Override
        public Rule rule() {
            return administer(target);
        }
    }

    record DeleteNamespace(Target target, boolean force) implements NamespaceAction {
        @Override
        public Rule rule() {
            return administer(target);
        }
    }

    private static Rule administer(Target target) {
        return Rules.administer(target instanceof CatalogName ? Kind.CATALOG : Kind.SCHEMA);
    }
}
