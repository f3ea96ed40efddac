package dev.sluice.postgres.identity;

import dev.sluice.access.Grant;
import dev.sluice.access.GrantAction;
import dev.sluice.access.GrantAction.ReadGrants;
import dev.sluice.access.Grantee;
import dev.sluice.access.IdentityAction.ListGroups;
import dev.sluice.access.Permit;
import dev.sluice.access.Principal;
import dev.sluice.access.Privilege;
import dev.sluice.access.Securable;
import dev.sluice.identity.review.Directory;
import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.sql.NamedStatement;
import dev.sluice.postgres.sql.Rows;
import dev.sluice.postgres.sql.Securables;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The default {@link Directory}. */
@Singleton
@DefaultBean
record PostgresDirectory(Database database) implements Directory {
    /** The groups of a principal p, as the gate counts them: a JWT cannot claim the name of a principal. */
    private static final String GROUPS = """
            array(select unnest(p.groups) union select claimed from unnest(p.outside_groups) claimed
                  where (select is_group from grantees where name = claimed) is not false)
            """;

    private static final String EVERYONE = """
            select g.name, g.is_group, p.administrator, %s as groups
            from grantees g left join principals p on p.name = g.name
            where g.name > :after and (g.is_group or not p.disabled) order by g.name limit :limit
            """.formatted(GROUPS);

    private static final String ALL_GROUPS = """
            select name, sum(members)::bigint from (
                select unnest(%s) collate "C" as name, 1 as members from principals p
                union all
                select name, 0 from grantees g
                where is_group and (exists (select from grants where grantee = g.name)
                                    or has_owned and exists (select from %s found where owner = g.name collate "default"))) used
            where name > :after group by name order by name limit :limit
            """.formatted(GROUPS, Securables.SQL);

    private static final String MEMBERS = """
            select name from principals p
            where name > :after and :group = any (p.groups || p.outside_groups) and :group = any (%s) order by name limit :limit
            """.formatted(GROUPS);

    /** The members are read only if some name is not a principal's. */
    private static final String STANDING = """
            select asked, case when p.disabled then 'DISABLED'
                               when p.name is not null then 'PRINCIPAL'
                               when asked collate "C" in (select unnest(groups || outside_groups) from principals) then 'GROUP'
                               else 'UNKNOWN' end
            from unnest(:names::text[]) asked left join principals p on p.name = asked
            """;

    @Override
    public Map<String, Set<Grant>> grants(Permit<? extends GrantAction> permit) {
        Stream<Securable> objects = Stream.concat(Stream.of(Securable.METASTORE), permit.scope().securables().stream());
        return database
                .sql("select grantee, securable_id, privilege from grants where securable_id = any (:ids::uuid[])")
                .bind("ids", objects.map(Securable::id).toList())
                .list(row -> Map.entry(
                        row.getString(1), new Grant(row.getObject(2, UUID.class), Privilege.valueOf(row.getString(3)))))
                .stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toSet())));
    }

    @Override
    public List<Member> everyone(Permit<ReadGrants> permit, String afterName, int limit) {
        return page(EVERYONE, afterName, limit).list(row -> {
            Principal.Role role = row.getBoolean("administrator") ? Principal.Role.ADMINISTRATOR : Principal.Role.USER;
            return new Member(
                    new Principal(row.getString("name"), Set.copyOf(Rows.texts(row, "groups")), role),
                    row.getBoolean("is_group"));
        });
    }

    @Override
    public List<String> groupsOf(Permit<?> permit, Grantee name) {
        return database.sql("select unnest(" + GROUPS + ") from principals p where name = :name")
                .bind("name", name.name())
                .list(String.class);
    }

    @Override
    public List<Group> groups(Permit<ListGroups> permit, String afterName, int limit) {
        return page(ALL_GROUPS, afterName, limit).list(row -> new Group(row.getString(1), row.getLong(2)));
    }

    @Override
    public List<String> members(Permit<ListGroups> permit, Grantee group, String afterName, int limit) {
        return page(MEMBERS, afterName, limit).bind("group", group.name()).list(String.class);
    }

    @Override
    public Map<String, Standing> standingOf(Collection<String> names) {
        Map<String, Standing> standings = new TreeMap<>();
        database.sql(STANDING)
                .bind("names", names)
                .list(row -> Map.entry(row.getString(1), Standing.valueOf(row.getString(2))))
                .forEach(found -> standings.put(found.getKey(), found.getValue()));
        return standings;
    }

    private NamedStatement page(String query, String afterName, int limit) {
        return database.sql(query).bind("after", afterName).bind("limit", limit);
    }
}
