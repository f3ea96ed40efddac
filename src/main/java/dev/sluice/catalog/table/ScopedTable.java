package dev.sluice.catalog.table;

import dev.sluice.access.Scope;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target.TableName;
import dev.sluice.model.TableState;
import java.util.Objects;

/** A table with the scope in which it was read, which names its catalog and schema. */
public record ScopedTable(Scope scope, TableState table) {
    static ScopedTable of(Scope scope) {
        return new ScopedTable(scope, Objects.requireNonNull(scope.table()));
    }

    /** As it is stored. */
    public TableName name() {
        return new TableName(
                scope.get(Kind.CATALOG).name(),
                scope.get(Kind.SCHEMA).name(),
                table.name().text());
    }
}
