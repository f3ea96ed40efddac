package dev.sluice.catalog.events;

import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.model.Name;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What an event is about.
 *
 * @param id absent if the object did not exist, or is of a kind that has no id
 * @param catalogId the catalog that it is, or lies in
 * @param schemaId the same for a schema
 */
public record EventObject(
        Type type,
        @Nullable UUID id,
        String name,
        @Nullable UUID catalogId,
        @Nullable UUID schemaId) {
    /** Longer than any real name. A denied request can name anything. */
    private static final int MAX_NAME_LENGTH = 1024;

    private static final Map<Class<?>, Type> NAMED_TARGETS = Map.of(
            Target.CatalogName.class, Type.CATALOG,
            Target.SchemaName.class, Type.SCHEMA,
            Target.TableName.class, Type.TABLE,
            Target.ExternalLocationName.class, Type.EXTERNAL_LOCATION,
            Target.CredentialName.class, Type.STORAGE_CREDENTIAL);

    public static final EventObject METASTORE = named(Type.METASTORE, Securable.METASTORE.name());

    /** The constants' names are stored. */
    public enum Type {
        METASTORE,
        CATALOG,
        SCHEMA,
        TABLE,
        EXTERNAL_LOCATION,
        STORAGE_CREDENTIAL,
        PRINCIPAL,
        PATH;

        public static Type of(Kind kind) {
            return valueOf(kind.name());
        }
    }

    public EventObject {
        name = Text.storable(name, MAX_NAME_LENGTH);
    }

    public static EventObject named(Type type, String name) {
        return new EventObject(type, null, name, null, null);
    }

    /** The scope's innermost object. */
    public static EventObject of(Scope scope) {
        Securable leaf = scope.leaf();
        return in(scope, Type.of(leaf.kind()), leaf.id(), scope.fullName(leaf.kind()));
    }

    /** The target of a request, as far as its scope has found it. */
    public static EventObject of(Target target, Scope scope) {
        if (target instanceof Target.StoragePath || target instanceof Target.CoverOf) {
            return scope.securables().isEmpty() ? named(Type.PATH, target.toString()) : of(scope);
        }
        if (target.missingFrom(scope).isEmpty()) {
            return of(scope);
        }
        return in(scope, target instanceof Target.SchemaName ? Type.SCHEMA : Type.TABLE, null, target.toString());
    }

    /** A target that was never looked up. A path is left out, because one inside a table can hold partition values. */
    static EventObject unresolved(Target target) {
        if (target instanceof Target.TableId table) {
            return new EventObject(Type.TABLE, table.id(), table.toString(), null, null);
        }
        Type type = NAMED_TARGETS.get(target.getClass());
        return type == null ? METASTORE : named(type, target.toString());
    }

    /** An object that is about to exist in the scope's innermost one. */
    public static EventObject childOf(Scope parent, Kind kind, UUID id, Name name) {
        return of(parent.child(new Securable(kind, id, name.text(), ""), null, Set.of()));
    }

    /** A table of the scope's schema, under the name that its state gives. */
    public static EventObject table(Scope scope, TableState table) {
        return in(scope, Type.TABLE, table.id(), scope.fullName(Kind.SCHEMA) + "." + table.name());
    }

    public static EventObject in(Scope scope, Type type, @Nullable UUID id, String name) {
        return new EventObject(
                type,
                id,
                name,
                scope.find(Kind.CATALOG).map(Securable::id).orElse(null),
                scope.find(Kind.SCHEMA).map(Securable::id).orElse(null));
    }

    /** Whether it is that object, or lay in it at the time. */
    boolean isWithin(Securable other) {
        return other.id().equals(id)
                || other.id().equals(schemaId)
                || other.id().equals(catalogId);
    }
}
