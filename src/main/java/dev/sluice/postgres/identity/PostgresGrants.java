package dev.sluice.postgres.identity;

import dev.sluice.access.GrantAction.Change;
import dev.sluice.access.GrantAction.ChangeGrants;
import dev.sluice.access.GrantAction.ReadGrants;
import dev.sluice.access.Grantee;
import dev.sluice.access.Permit;
import dev.sluice.access.Privilege;
import dev.sluice.access.Securable;
import dev.sluice.identity.GrantStore;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Stamp;
import dev.sluice.model.Text;
import dev.sluice.postgres.sql.Sql;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Grants and owners. */
@Singleton
@DefaultBean
final class PostgresGrants implements GrantStore {
    private static final String GRANT =
            "insert into grants select ?, * from unnest(?::text[], ?::text[]) on conflict do nothing";
    private static final String REVOKE =
            "delete from grants where securable_id = ? and (grantee, privilege) in (select * from unnest(?::text[], ?::text[]))";
    private static final String NEW_OWNER = " set owner = ?, updated_by = ?, updated_at = ?";

    private final Sql sql;
    private final Grantees grantees;

    PostgresGrants(Sql sql, Grantees grantees) {
        this.sql = sql;
        this.grantees = grantees;
    }

    @Override
    public Assignments read(Permit<ReadGrants> permit) {
        Securable object = permit.scope().get(permit.action().kind());
        return new Assignments(object.owner(), granted(object, permit.action().grantee()));
    }

    @Override
    public Assignments change(Permit<ChangeGrants> permit, Stamp stamp) {
        Securable object = permit.scope().get(permit.action().kind());
        Grantee owner = permit.action().owner();
        Map<List<?>, Change> lastWord = new HashMap<>();
        permit.action()
                .changes()
                .forEach(change -> lastWord.put(List.of(change.grantee(), change.privilege()), change));
        List<Change> grants = lastWord.values().stream().filter(Change::granted).toList();
        List<Change> revocations =
                lastWord.values().stream().filter(change -> !change.granted()).toList();
        return sql.transaction(() -> {
            grantees.lock();
            if (owner != null) {
                transfer(object, owner.name(), stamp);
            }
            grantees.admit(Grantees.names(grants.stream().map(Change::grantee).toList()));
            apply(GRANT, object, grants);
            apply(REVOKE, object, revocations);
            return new Assignments(owner == null ? object.owner() : owner.name(), granted(object, null));
        });
    }

    private void apply(String statement, Securable object, List<Change> changes) {
        if (!changes.isEmpty()) {
            sql.update(
                    statement,
                    object.id(),
                    changes.stream().map(change -> change.grantee().name()).toArray(String[]::new),
                    changes.stream().map(change -> change.privilege().name()).toArray(String[]::new));
        }
    }

    private void transfer(Securable object, String owner, Stamp stamp) {
        // A table's new revision sends a write that the old owner has under way back to the gate.
        String update = switch (object.kind()) {
            case TABLE -> "update tables" + NEW_OWNER + ", revision = revision + 1 where status = 'ACTIVE' and id = ?";
            case EXTERNAL_LOCATION -> "update external_locations" + NEW_OWNER + " where id = ?";
            case STORAGE_CREDENTIAL -> "update storage_credentials" + NEW_OWNER + " where id = ?";
            case METASTORE, CATALOG, SCHEMA -> "update namespaces" + NEW_OWNER + " where id = ?";
        };
        if (sql.update(update, owner, stamp.by(), stamp.at(), object.id()) == 0) {
            throw ErrorKind.NOT_FOUND.error(
                    "The " + object.kind().label() + " " + Text.quote(object.name()) + " has just been deleted.");
        }
        grantees.admitOwner(owner);
    }

    private Map<String, Set<Privilege>> granted(Securable object, @Nullable Grantee only) {
        Map<String, Set<Privilege>> byGrantee = new LinkedHashMap<>();
        sql.query(
                        "select grantee, privilege from grants where securable_id = ? and grantee = coalesce(?, grantee) order by grantee",
                        row -> Map.entry(row.getString(1), Privilege.valueOf(row.getString(2))),
                        object.id(),
                        Objects.toString(only, null))
                .forEach(grant -> byGrantee
                        .computeIfAbsent(grant.getKey(), grantee -> EnumSet.noneOf(Privilege.class))
                        .add(grant.getValue()));
        return byGrantee;
    }
}
