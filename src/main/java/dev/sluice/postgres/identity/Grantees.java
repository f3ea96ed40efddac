package dev.sluice.postgres.identity;

import dev.sluice.access.Grantee;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import dev.sluice.postgres.sql.Database;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;

/** Principals and groups share one set of names, which this keeps. Each method runs inside its caller's transaction. */
@Singleton
public record Grantees(Database database) {
    private static final String FREE_IF_UNUSED = """
            delete from grantees g
            where name = :name and is_group and not has_owned
              and not exists (select from grants where grantee = g.name)
              and not exists (select from principals where g.name = any (groups))
            """;

    private static final String CLAIM =
            "insert into grantees (name, is_group) values (:name, false) on conflict do nothing";
    private static final String IS_GROUP = "select from grantees where name = :name and is_group";
    private static final String PRINCIPALS_AMONG =
            "select name from grantees where name = any (:names::text[]) and not is_group";
    private static final String ADMIT_OWNER =
            "insert into grantees values (:name, true, true) on conflict (name) do update set has_owned = true";

    public static String[] names(Collection<Grantee> grantees) {
        return grantees.stream().map(Grantee::name).distinct().sorted().toArray(String[]::new);
    }

    /** Changes to names, members and grants are rare, so one lock serializes them all. Authorization never waits for it. */
    public void lock() {
        database.sql("select pg_advisory_xact_lock(hashtext('sluice.grantees'))")
                .execute();
    }

    /** Takes the name even from a group, if nothing refers to that group, so that a mistaken grant can be undone. */
    void claimForPrincipal(String name) {
        database.sql(FREE_IF_UNUSED).bind("name", name).execute();
        if (database.sql(CLAIM).bind("name", name).changesRows()) {
            return;
        }
        throw ErrorKind.ALREADY_EXISTS.error(
                database.sql(IS_GROUP).bind("name", name).hasRows()
                        ? "The name " + Text.quote(name) + " is a group's: it has members or grants, or has been an"
                                + " owner. A grant to a name that no principal has makes a group; revoke it to free the name."
                        : "A principal named " + Text.quote(name) + " already exists.");
    }

    /** Makes a group of each name that is new. */
    public void admit(String[] names) {
        database.sql("insert into grantees (name, is_group) select unnest(:names::text[]), true on conflict do nothing")
                .bind("names", names)
                .execute();
    }

    void admitGroups(String[] names) {
        admit(names);
        List<String> principals =
                database.sql(PRINCIPALS_AMONG).bind("names", names).list(String.class);
        if (!principals.isEmpty()) {
            throw ErrorKind.ALREADY_EXISTS.error(
                    Text.quote(principals.get(0)) + " is a principal, so no group can have that name.");
        }
    }

    /** Needs no {@link #lock}: it locks the name's row. */
    public void admitOwner(String name) {
        database.sql(ADMIT_OWNER).bind("name", name).execute();
    }
}
