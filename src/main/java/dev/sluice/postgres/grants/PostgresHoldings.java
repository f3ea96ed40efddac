package dev.sluice.postgres.grants;

import dev.sluice.access.Grantee;
import dev.sluice.access.IdentityAction.ReadHoldings;
import dev.sluice.access.IdentityAction.TransferHoldings;
import dev.sluice.access.Permit;
import dev.sluice.access.Privilege;
import dev.sluice.catalog.events.Event;
import dev.sluice.catalog.events.EventObject;
import dev.sluice.catalog.events.EventType;
import dev.sluice.identity.review.HoldingStore;
import dev.sluice.model.Stamp;
import dev.sluice.postgres.catalog.NamespaceRepository;
import dev.sluice.postgres.events.EventWriter;
import dev.sluice.postgres.identity.Grantees;
import dev.sluice.postgres.location.CredentialRepository;
import dev.sluice.postgres.location.ExternalLocationRepository;
import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.sql.NamedStatement;
import dev.sluice.postgres.sql.Rows;
import dev.sluice.postgres.sql.Securables;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** The default {@link HoldingStore}. */
@Singleton
@DefaultBean
record PostgresHoldings(
        Database database,
        Grantees grantees,
        NamespaceRepository namespaces,
        CredentialRepository credentials,
        ExternalLocationRepository locations,
        EventWriter events)
        implements HoldingStore {
    private static final int PER_STEP = 500;

    /** No name holds a tab, which sorts before all that a name does hold. */
    private static final String LIST = """
            with held as (
                select id, grantee, bool_or(owns) as owns, array_remove(array_agg(privilege), null) as privileges,
                       array_remove(array_agg(hook order by hook), null) as hooks,
                       array_remove(array_agg(export order by export), null) as exports
                from (select id, owner collate "C" as grantee, true as owns, null as privilege, null as hook, null as export
                      from %1$s owned where owner = any (:grantees::text[])
                      union all
                      select securable_id, grantee, false, privilege, null, null from grants where grantee = any (:grantees::text[])
                      union all
                      select catalog_id, author collate "C", false, null, name, null from hook_files where author = any (:grantees::text[])
                      union all
                      select table_id, created_by collate "C", false, null, null, name from exports
                      where created_by = any (:grantees::text[]) and not removing) any_way
                group by id, grantee)
            select * from (
                select found.*, grantee, owns, privileges, hooks, exports,
                       concat_ws(chr(9), found.name collate "C", found.id, grantee) as key
                from held, lateral (select * from %1$s any_kind where id = held.id offset 0) found) keyed
            where key > :after order by key limit :limit
            """.formatted(Securables.SQL);

    private static final String COUNT = """
            select (select count(*) from %s owned where owner = :holder), (select count(*) from grants where grantee = :holder),
                   (select count(*) from hook_files where author = :holder)
            """.formatted(Securables.SQL);

    private static final String OWNED = "select * from " + Securables.SQL + " owned where owner = :holder limit :limit";

    /**
     * As in the transfer of one table, a new revision makes the old owner's writes lose their swaps. A dropped table keeps its
     * revision, which a purge compares with its folder's, and its stamp, which says who dropped it.
     */
    private static final String TRANSFER_TABLES = """
            update tables
            set owner = :successor, revision = revision + (status = 'ACTIVE')::int,
                updated_by = case when status = 'ACTIVE' then :stamp.by else updated_by end,
                updated_at = case when status = 'ACTIVE' then :stamp.at else updated_at end
            where id in (select id from tables where id = any (:ids::uuid[]) and owner = :holder order by id for no key update)
            returning id
            """;

    private static final String TRANSFER_GRANTS = """
            with revoked as (
                delete from grants
                where grantee = :holder and securable_id = any (array(select securable_id from grants where grantee = :holder limit :limit))
                returning securable_id, privilege),
            granted as (
                insert into grants select securable_id, :successor, privilege from revoked on conflict do nothing
                returning securable_id, privilege)
            select found.*, type, privileges
            from (select 'REVOKE' as type, securable_id, array_agg(privilege) as privileges from revoked group by securable_id
                  union all
                  select 'GRANT', securable_id, array_agg(privilege) from granted group by securable_id) moved,
                 lateral (select * from %s any_kind where id = securable_id offset 0) found
            order by securable_id, type desc
            """.formatted(Securables.SQL);

    @Override
    public List<Holding> list(Permit<ReadHoldings> permit, List<String> names, String afterKey, int limit) {
        return database.sql(LIST)
                .bind("grantees", names)
                .bind("after", afterKey)
                .bind("limit", limit)
                .list(row -> new Holding(
                        row.getString("key"),
                        Securables.read(row),
                        row.getBoolean("dropped"),
                        row.getString("grantee"),
                        row.getBoolean("owns"),
                        privileges(row),
                        Rows.texts(row, "hooks"),
                        Rows.texts(row, "exports")));
    }

    @Override
    public Counts count(Permit<TransferHoldings> permit) {
        return about(permit, COUNT)
                .list(row -> new Counts(row.getLong(1), row.getLong(2), row.getLong(3)))
                .get(0);
    }

    @Override
    public boolean transferSome(Permit<TransferHoldings> permit, Stamp stamp) {
        return database.transaction(() -> {
            grantees.lock();
            return transferObjects(permit, stamp) || transferGrants(permit);
        });
    }

    private boolean transferObjects(Permit<TransferHoldings> permit, Stamp stamp) {
        List<EventObject> owned = about(permit, OWNED).list(Securables::read);
        if (owned.isEmpty()) {
            return false;
        }
        String holder = permit.action().holder().name();
        String successor = permit.action().successor().name();
        grantees.admitOwner(successor);
        List<UUID> tables = about(permit, TRANSFER_TABLES)
                .bind("ids", owned.stream().map(EventObject::id).toList())
                .bind("stamp", stamp)
                .list(UUID.class);
        List<Event> moved = new ArrayList<>();
        for (EventObject object : owned) {
            UUID id = Objects.requireNonNull(object.id());
            boolean changed = switch (object.type()) {
                case TABLE -> tables.contains(id);
                case EXTERNAL_LOCATION -> locations.transferFrom(holder, id, successor, stamp);
                case STORAGE_CREDENTIAL -> credentials.transferFrom(holder, id, successor, stamp);
                default -> namespaces.transferFrom(holder, id, successor, stamp);
            };
            if (changed) {
                moved.add(Event.of(EventType.CHANGE_OWNER, permit, object)
                        .with("from", holder)
                        .with("to", successor));
            }
        }
        events.add(moved);
        return true;
    }

    private boolean transferGrants(Permit<TransferHoldings> permit) {
        if (!about(permit, "select from grants where grantee = :holder limit 1").hasRows()) {
            return false;
        }
        TransferHoldings action = permit.action();
        grantees.admit(Grantees.names(List.of(action.successor())));
        events.add(about(permit, TRANSFER_GRANTS).list(row -> {
            EventType type = EventType.valueOf(row.getString("type"));
            Grantee grantee = type == EventType.GRANT ? action.successor() : action.holder();
            return PostgresGrants.about(Event.of(type, permit, Securables.read(row)), grantee.name(), privileges(row));
        }));
        return true;
    }

    private NamedStatement about(Permit<TransferHoldings> permit, String statement) {
        return database.sql(statement)
                .bind("holder", permit.action().holder().name())
                .bind("successor", permit.action().successor().name())
                .bind("limit", PER_STEP);
    }

    private static List<Privilege> privileges(ResultSet row) throws SQLException {
        return Rows.texts(row, "privileges").stream()
                .map(Privilege::valueOf)
                .sorted()
                .toList();
    }
}
