package dev.sluice.postgres.catalog;

import dev.sluice.access.Caller;
import dev.sluice.access.Grant;
import dev.sluice.access.Principal;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableAt;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.Target.TableName;
import dev.sluice.model.Name;
import dev.sluice.model.TableState;
import dev.sluice.postgres.identity.CallerQueries;
import dev.sluice.postgres.sql.Sql;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads scopes, each in one statement and so from one snapshot. Every join names its catalog c, schema s and table t. */
@Singleton
final class ScopeQueries {
    static final String SELECT = """
            select c.id as catalog_id, c.name as catalog_name, c.owner as catalog_owner, c.hooks_revision,
                   s.id as schema_id, s.name as schema_name, s.owner as schema_owner,
            """ + TableRows.COLUMNS;

    /** The first row makes sure of a result, however little of the target exists. */
    private static final String DOWN_FROM_NAMES = SELECT + """
            from (select) always
            left join namespaces c on c.parent_id = '00000000-0000-0000-0000-000000000000' and c.name_key = ?
            left join namespaces s on s.parent_id = c.id and s.name_key = ?
            """;

    static final String PARENTS =
            " left join namespaces s on s.id = t.schema_id left join namespaces c on c.id = s.parent_id ";

    private static final String BY_NAME =
            DOWN_FROM_NAMES + "left join tables t on t.schema_id = s.id and t.name_key = ?";
    private static final String BY_LOCATION = DOWN_FROM_NAMES
            + "left join tables t on t.location = ? and t.schema_id = s.id and t.status in ('STAGED', 'ACTIVE')";
    private static final String BY_ID =
            SELECT + "from (select) always left join tables t on t.id = ? and t.status = ?" + PARENTS;
    static final String BY_PATH = SELECT
            + "from (select) always left join tables t on t.location = any (?::text[]) and t.status in ('STAGED', 'ACTIVE')"
            + PARENTS;
    private static final String IN_SCHEMA =
            SELECT + "from tables t" + PARENTS + "where t.schema_id = ? and t.name_key > ? order by t.name_key limit ?";
    private static final String UNDER = SELECT + """
            from namespaces s join namespaces c on c.id = s.parent_id join tables t on t.schema_id = s.id
            where (s.id = ? or s.parent_id = ?) and t.status = 'ACTIVE' and t.id > ? order by t.id limit ?
            """;

    /** The columns of {@link #SELECT} that hold the id of a securable. The caller's grants are read for these. */
    static final String SECURABLE_IDS = "target.catalog_id, target.schema_id, target.id";

    private final Sql sql;
    private final CallerQueries callers;
    private final StorageScopes storage;

    ScopeQueries(Sql sql, CallerQueries callers, StorageScopes storage) {
        this.sql = sql;
        this.callers = callers;
        this.storage = storage;
    }

    Scope resolve(Caller caller, Target target) {
        if (target instanceof TableName table) {
            return one(
                    caller,
                    BY_NAME,
                    Name.lookupKey(table.catalog()),
                    Name.lookupKey(table.schema()),
                    Name.lookupKey(table.table()));
        }
        if (target instanceof SchemaName schema) {
            return one(caller, BY_NAME, Name.lookupKey(schema.catalog()), Name.lookupKey(schema.schema()), "");
        }
        if (target instanceof CatalogName catalog) {
            return one(caller, BY_NAME, Name.lookupKey(catalog.catalog()), "", "");
        }
        if (target instanceof TableAt at) {
            return one(
                    caller,
                    BY_LOCATION,
                    Name.lookupKey(at.schema().catalog()),
                    Name.lookupKey(at.schema().schema()),
                    at.location().toString());
        }
        if (target instanceof TableId table) {
            return one(caller, BY_ID, table.id(), table.status().name());
        }
        if (target instanceof Target.Metastore) {
            return one(caller, BY_NAME, "", "", "");
        }
        return storage.resolve(caller, target)
                .orElseThrow(() -> new IllegalArgumentException("No query resolves " + target.getClass()));
    }

    List<Scope> tablesIn(Scope schema, String afterKey, int limit) {
        return callers.withGrants(sql.query(
                IN_SCHEMA,
                row -> read(row, schema.principal(), schema.grants()),
                schema.leaf().id(),
                afterKey,
                limit));
    }

    List<Scope> tablesUnder(Scope namespace, @Nullable UUID afterId, int limit) {
        UUID id = namespace.leaf().id();
        return sql.query(
                UNDER,
                row -> read(row, namespace.principal(), namespace.grants()),
                id,
                id,
                afterId == null ? new UUID(0, 0) : afterId,
                limit);
    }

    private Scope one(Caller caller, String query, Object... parameters) {
        return callers.resolve(caller, new CallerQueries.Resolve(query, SECURABLE_IDS), ScopeQueries::read, parameters);
    }

    static Scope read(ResultSet row, Principal principal, Set<Grant> grants) throws SQLException {
        List<Securable> securables = new ArrayList<>(3);
        if (row.getObject("catalog_id") instanceof UUID id) {
            securables.add(
                    new Securable(Kind.CATALOG, id, row.getString("catalog_name"), row.getString("catalog_owner")));
        }
        if (row.getObject("schema_id") instanceof UUID id) {
            securables.add(new Securable(Kind.SCHEMA, id, row.getString("schema_name"), row.getString("schema_owner")));
        }
        TableState table = row.getObject("id") == null ? null : TableRows.read(row);
        if (table != null) {
            securables.add(Securable.of(table));
        }
        return new Scope(principal, grants, securables, table, row.getLong("hooks_revision"));
    }
}
