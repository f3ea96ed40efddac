package dev.sluice.postgres.catalog;

import dev.sluice.access.Caller;
import dev.sluice.access.DisabledPrincipal;
import dev.sluice.access.Grant;
import dev.sluice.access.Principal;
import dev.sluice.access.Privilege;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.catalog.Listed;
import dev.sluice.identity.AuthSettings;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import dev.sluice.postgres.catalog.ScopeSql.CallerSql;
import dev.sluice.postgres.catalog.ScopeSql.TargetSql;
import dev.sluice.postgres.identity.OutsidePrincipals;
import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.sql.Lookup.Asked;
import dev.sluice.postgres.sql.NamedStatement.RowReader;
import dev.sluice.postgres.sql.Rows;
import dev.sluice.postgres.sql.StatementBatchers;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Authenticates the caller and reads its grants, in the same statement that resolves the target. */
@Singleton
public final class CallerQueries {
    private static final int UUID_LENGTH = 36;

    record TargetQuery(TargetSql sql, Map<String, Object> parameters, ScopeReader reader) {}

    interface ScopeReader {
        Scope read(ResultSet row, Principal principal, Set<Grant> grants) throws SQLException;
    }

    private record Statement(TargetSql target, CallerSql caller) {}

    private record Found(Scope scope, boolean regrouped) {}

    private final Map<Statement, Function<Asked<Found>, Optional<Found>>> lookups = new ConcurrentHashMap<>();
    private final Database database;
    private final StatementBatchers batchers;
    private final OutsidePrincipals outsiders;
    private final boolean authenticating;

    CallerQueries(Database database, StatementBatchers batchers, OutsidePrincipals outsiders, AuthSettings settings) {
        this.database = database;
        this.batchers = batchers;
        this.outsiders = outsiders;
        this.authenticating = settings.enabled();
    }

    Scope resolve(Caller caller, TargetQuery target) {
        if (caller instanceof Caller.Token token) {
            String hash = "\\x" + HexFormat.of().formatHex(token.hash().bytes());
            return find(target, CallerSql.BY_TOKEN, Map.of("token_hash", hash))
                    .orElseThrow(() -> ErrorKind.UNAUTHENTICATED.error("The token is unknown, expired or revoked."))
                    .scope();
        }
        if (caller instanceof Caller.Outside outside) {
            return resolveOutsider(outside, target);
        }
        if (caller instanceof Caller.Named named && authenticating) {
            return find(target, CallerSql.BY_NAME, Map.of("principal", named.name()))
                    .orElseThrow(() ->
                            ErrorKind.UNAUTHENTICATED.error("There is no principal " + Text.quote(named.name()) + "."))
                    .scope();
        }
        Principal principal = caller instanceof Caller.Named named
                ? new Principal(named.name(), Set.of(), Principal.Role.UNRESTRICTED)
                : ((Caller.Known) caller).principal();
        RowReader<Found> reader = row -> new Found(target.reader().read(row, principal, Set.of()), false);
        return lookUp(target, CallerSql.NONE, target.parameters(), reader)
                .orElseThrow()
                .scope();
    }

    /** Completes the scopes of a listing's entries with the caller's grants on everything in them. */
    List<Scope> withGrants(List<Scope> entries) {
        if (entries.isEmpty() || entries.get(0).principal().role() == Principal.Role.UNRESTRICTED) {
            return entries;
        }
        Map<UUID, List<Grant>> held = database
                .sql("""
                select securable_id, privilege from grants
                where securable_id = any (:ids::uuid[]) and grantee = any (:grantees::text[])
                """)
                .bind(
                        "ids",
                        entries.stream()
                                .flatMap(entry -> entry.securables().stream())
                                .map(Securable::id)
                                .distinct()
                                .toList())
                .bind("grantees", entries.get(0).principal().grantees())
                .list(row -> new Grant(row.getObject(1, UUID.class), Privilege.valueOf(row.getString(2))))
                .stream()
                .collect(Collectors.groupingBy(Grant::securableId));
        return entries.stream()
                .map(entry -> entry.withGrants(entry.securables().stream()
                        .flatMap(securable -> held.getOrDefault(securable.id(), List.of()).stream())
                        .toList()))
                .toList();
    }

    /** The same for entries that each contain a scope. */
    <T, R> List<R> withGrants(List<T> entries, Function<T, Scope> scope, BiFunction<T, Scope, R> rescoped) {
        List<Scope> granted = withGrants(entries.stream().map(scope).toList());
        return IntStream.range(0, entries.size())
                .mapToObj(index -> rescoped.apply(entries.get(index), granted.get(index)))
                .toList();
    }

    /** Gives each entry of a listing under the metastore its scope, with the caller's grants on it. */
    public <T> List<Listed<T>> listed(Scope metastore, List<T> entries, Function<T, Securable> securable) {
        return withGrants(
                entries,
                entry -> metastore.child(securable.apply(entry), null, Set.of()),
                (entry, scope) -> new Listed<>(scope, entry));
    }

    private Scope resolveOutsider(Caller.Outside caller, TargetQuery target) {
        Map<String, Object> claims =
                Map.of("issuer", caller.issuer(), "subject", caller.subject(), "groups", caller.groups());
        Found found = find(target, CallerSql.BY_SUBJECT, claims).orElseGet(() -> {
            outsiders.enrol(caller);
            return find(target, CallerSql.BY_SUBJECT, claims).orElseThrow();
        });
        if (found.regrouped()) {
            outsiders.rememberGroups(caller);
        }
        return found.scope();
    }

    private Optional<Found> find(TargetQuery target, CallerSql caller, Map<String, Object> ofCaller) {
        Map<String, Object> parameters = new LinkedHashMap<>(target.parameters());
        parameters.putAll(ofCaller);
        RowReader<Found> reader =
                row -> new Found(target.reader().read(row, principal(row), grants(row)), row.getBoolean("regrouped"));
        return lookUp(target, caller, parameters, reader);
    }

    private Optional<Found> lookUp(
            TargetQuery target, CallerSql caller, Map<String, Object> parameters, RowReader<Found> reader) {
        return lookups.computeIfAbsent(
                        new Statement(target.sql(), caller),
                        key -> batchers.ofReads(ScopeSql.lookup(database, key.target(), key.caller())))
                .apply(new Asked<>(reader, parameters));
    }

    private static Principal principal(ResultSet row) throws SQLException {
        String name = row.getString("caller_name");
        if (row.getBoolean("disabled")) {
            throw DisabledPrincipal.refusal(name);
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
