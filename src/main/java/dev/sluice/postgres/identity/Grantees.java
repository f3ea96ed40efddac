package dev.sluice.postgres.identity;

import dev.sluice.access.Grantee;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import dev.sluice.postgres.sql.Sql;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;

/** The one namespace of principals and groups. Each method runs inside its caller's transaction. */
@Singleton
public final class Grantees {
    private static final String FREE_IF_UNUSED = """
            delete from grantees g
            where name = ? and is_group and not has_owned
              and not exists (select from grants where grantee = g.name)
              and not exists (select from principals where g.name = any (groups))
            """;

    private final Sql sql;

    Grantees(Sql sql) {
        this.sql = sql;
    }

    static String[] names(Collection<Grantee> grantees) {
        return grantees.stream().map(Grantee::name).distinct().sorted().toArray(String[]::new);
    }

    /** Changes to names, members and grants are rare, so they simply take turns. Decisions never wait for this. */
    public void lock() {
        sql.finds("select pg_advisory_xact_lock(hashtext('sluice.grantees'))");
    }

    /** A group that nothing refers to gives its name up, so that a mistaken grant can be undone. */
    void claimForPrincipal(String name) {
        sql.update(FREE_IF_UNUSED, name);
        if (sql.update("insert into grantees (name, is_group) values (?, false) on conflict do nothing", name) == 0) {
            throw ErrorKind.ALREADY_EXISTS.error(
                    sql.finds("select from grantees where name = ? and is_group", name)
                            ? "The name " + Text.quote(name) + " is a group's: it has members or grants, or has been an"
                                    + " owner. A grant to a name that no principal has makes a group; revoke it to free the name."
                            : "A principal named " + Text.quote(name) + " already exists.");
        }
    }

    /** Makes a group of each name that is new. */
    void admit(String[] names) {
        sql.update(
                "insert into grantees (name, is_group) select unnest(?::text[]), true on conflict do nothing",
                (Object) names);
    }

    void admitGroups(String[] names) {
        admit(names);
        List<String> principals = sql.query(
                "select name from grantees where name = any (?::text[]) and not is_group",
                row -> row.getString(1),
                (Object) names);
        if (!principals.isEmpty()) {
            throw ErrorKind.ALREADY_EXISTS.error(
                    Text.quote(principals.get(0)) + " is a principal, so no group can have that name.");
        }
    }

    /** Needs no {@link #lock}: it locks the name's row. */
    public void admitOwner(String name) {
        sql.update(
                "insert into grantees values (?, true, true) on conflict (name) do update set has_owned = true", name);
    }
}
