package dev.sluice.postgres.identity;

import dev.sluice.access.Caller;
import dev.sluice.access.Grant;
import dev.sluice.access.Principal;
import dev.sluice.access.Privilege;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.identity.AuthSettings;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import dev.sluice.postgres.sql.Lookup;
import dev.sluice.postgres.sql.Lookup.Asked;
import dev.sluice.postgres.sql.Rows;
import dev.sluice.postgres.sql.Sql;
import dev.sluice.postgres.sql.Sql.RowReader;
import dev.sluice.postgres.sql.StatementBatchers;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds the caller to the statement that resolves a target, so that a decision costs no further round trip. */
@Singleton
public final class CallerQueries {
    /** The names of principals are left out, so no claim in a token can pass for one. */
    private static final String WITH_OUTSIDE_GROUPS = "p.groups || array(select claimed from unnest(%s) claimed"
            + " where (select is_group from grantees where name = claimed) is not false) as groups";

    private static final String BY_TOKEN = """
            p.groups, false as regrouped from tokens k join principals p on p.name = k.principal
            where k.hash = ? and (k.expires_at is null or k.expires_at > date_part('epoch', now()) * 1000)
            """;
    private static final String BY_NAME = WITH_OUTSIDE_GROUPS.formatted("p.outside_groups")
            + ", false as regrouped from principals p where p.name = ?";
    private static final String BY_SUBJECT = WITH_OUTSIDE_GROUPS.formatted("?::text[]")
            + ", p.outside_groups <> ?::text[] as regrouped from principals p where p.issuer = ? and p.subject = ?";

    /** Every step is a probe of a unique index. An aggregate would cost more to set up than the array does. */
    private static final String JOINED = """
            select target.*, caller.name as caller_name, caller.groups as caller_groups, caller.administrator,
                   caller.disabled, caller.regrouped,
                   array_to_string(array(
                       select g.securable_id::text || g.privilege from grants g
                       where g.securable_id = any (array['00000000-0000-0000-0000-000000000000'::uuid, %s])
                         and g.grantee = any (caller.groups || caller.name)), ' ') as caller_grants
            from (%s) target, (select p.name, p.administrator, p.disabled, %s limit 1) caller
            """;

    private static final int UUID_LENGTH = 36;

    /** A statement that yields exactly one row, and its columns that hold the ids of securables. */
    public record Resolve(String statement, String securableIds) {}

    public interface ScopeReader {
        Scope read(ResultSet row, Principal principal, Set<Grant> grants) throws SQLException;
    }

    /** Without a caller's part, the statement resolves the target alone. */
    private record Shape(Resolve resolve, @Nullable String caller) {
        String statement() {
            return caller == null
                    ? resolve.statement()
                    : JOINED.formatted(resolve.securableIds(), resolve.statement(), caller);
        }
    }

    private record Found(Scope scope, boolean regrouped) {}

    private final Map<Shape, Function<Asked<Found>, Optional<Found>>> lookups = new ConcurrentHashMap<>();
    private final Sql sql;
    private final StatementBatchers batchers;
    private final OutsidePrincipals outsiders;
    private final boolean authenticating;

    public CallerQueries(Sql sql, StatementBatchers batchers, OutsidePrincipals outsiders, AuthSettings settings) {
        this.sql = sql;
        this.batchers = batchers;
        this.outsiders = outsiders;
        this.authenticating = settings.enabled();
    }

    public Scope resolve(Caller caller, Resolve resolve, ScopeReader reader, Object... parameters) {
        if (caller instanceof Caller.Token token) {
            return find(new Shape(resolve, BY_TOKEN), reader, parameters, (Object)
                            token.hash().bytes())
                    .orElseThrow(() -> ErrorKind.UNAUTHENTICATED.error("The token is unknown, expired or revoked."))
                    .scope();
        }
        if (caller instanceof Caller.Outside outside) {
            return resolveOutsider(outside, new Shape(resolve, BY_SUBJECT), reader, parameters);
        }
        if (caller instanceof Caller.Named named && authenticating) {
            return find(new Shape(resolve, BY_NAME), reader, parameters, named.name())
                    .orElseThrow(() ->
                            ErrorKind.UNAUTHENTICATED.error("There is no principal " + Text.quote(named.name()) + "."))
                    .scope();
        }
        Principal principal = caller instanceof Caller.Named named
                ? new Principal(named.name(), Set.of(), Principal.Role.UNRESTRICTED)
                : ((Caller.Known) caller).principal();
        return lookUp(
                        new Shape(resolve, null),
                        row -> new Found(reader.read(row, principal, Set.of()), false),
                        List.of(parameters))
                .orElseThrow()
                .scope();
    }

    /** Completes the scopes of a listing's entries with the caller's grants on everything in them. */
    public List<Scope> withGrants(List<Scope> entries) {
        if (entries.isEmpty() || entries.get(0).principal().role() == Principal.Role.UNRESTRICTED) {
            return entries;
        }
        Map<UUID, List<Grant>> held = sql
                .query(
                        "select securable_id, privilege from grants where securable_id = any (?::uuid[]) and grantee = any (?::text[])",
                        row -> new Grant(row.getObject(1, UUID.class), Privilege.valueOf(row.getString(2))),
                        entries.stream()
                                .flatMap(entry -> entry.securables().stream())
                                .map(Securable::id)
                                .distinct()
                                .toArray(UUID[]::new),
                        entries.get(0).principal().grantees().toArray(String[]::new))
                .stream()
                .collect(Collectors.groupingBy(Grant::securableId));
        return entries.stream()
                .map(entry -> entry.withGrants(entry.securables().stream()
                        .flatMap(securable -> held.getOrDefault(securable.id(), List.of()).stream())
                        .toList()))
                .toList();
    }

    /** The same for entries that are more than their scopes. */
    public <T, R> List<R> withGrants(List<T> entries, Function<T, Scope> scope, BiFunction<T, Scope, R> rescoped) {
        List<Scope> granted = withGrants(entries.stream().map(scope).toList());
        return IntStream.range(0, entries.size())
                .mapToObj(index -> rescoped.apply(entries.get(index), granted.get(index)))
                .toList();
    }

    private Scope resolveOutsider(Caller.Outside caller, Shape shape, ScopeReader reader, Object[] parameters) {
        String[] groups = caller.groups().toArray(String[]::new);
        Supplier<Optional<Found>> lookup =
                () -> find(shape, reader, parameters, groups, groups, caller.issuer(), caller.subject());
        Found found = lookup.get().orElseGet(() -> {
            outsiders.enrol(caller);
            return lookup.get().orElseThrow();
        });
        if (found.regrouped()) {
            outsiders.rememberGroups(caller);
        }
        return found.scope();
    }

    private Optional<Found> find(Shape shape, ScopeReader reader, Object[] ofTarget, Object... ofCaller) {
        List<Object> parameters = new ArrayList<>(Arrays.asList(ofTarget));
        Collections.addAll(parameters, ofCaller);
        return lookUp(
                shape,
                row -> new Found(reader.read(row, principal(row), grants(row)), row.getBoolean("regrouped")),
                parameters);
    }

    private Optional<Found> lookUp(Shape shape, RowReader<Found> reader, List<Object> parameters) {
        return lookups.computeIfAbsent(shape, key -> batchers.of(new Lookup<Found>(sql, key.statement(), parameters)))
                .apply(new Asked<>(reader, parameters));
    }

    private static Principal principal(ResultSet row) throws SQLException {
        String name = row.getString("caller_name");
        if (row.getBoolean("disabled")) {
            throw ErrorKind.UNAUTHENTICATED.error("The principal " + Text.quote(name) + " is disabled.");
        }
        return new Principal(
                name,
                Set.copyOf(Rows.texts(row, "caller_groups")),
                row.getBoolean("administrator") ? Principal.Role.ADMINISTRATOR : Principal.Role.USER);
    }

    private static Set<Grant> grants(ResultSet row) throws SQLException {
        String text = row.getString("caller_grants");
        if (text.isEmpty()) {
            return Set.of();
        }
        Set<Grant> grants = new HashSet<>();
        for (String grant : text.split(" ", -1)) {
            grants.add(new Grant(
                    UUID.fromString(grant.substring(0, UUID_LENGTH)), Privilege.valueOf(grant.substring(UUID_LENGTH))));
        }
        return grants;
    }
}
