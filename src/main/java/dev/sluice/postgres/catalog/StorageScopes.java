package dev.sluice.postgres.catalog;

import dev.sluice.access.Caller;
import dev.sluice.access.Grant;
import dev.sluice.access.Principal;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.catalog.Listed;
import dev.sluice.model.Name;
import dev.sluice.postgres.identity.CallerQueries;
import dev.sluice.postgres.identity.CallerQueries.Resolve;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/** Reads the scopes that hold a storage credential or an external location. Every join names that one o. */
@Singleton
public final class StorageScopes {
    private static final String COLUMNS = "o.id as object_id, o.name as object_name, o.owner as object_owner";

    private static final Resolve CREDENTIAL = joining("storage_credentials o on o.name_key = ?");
    private static final Resolve LOCATION = joining("external_locations o on o.name_key = ?");
    private static final Resolve COVER = joining("external_locations o on o.url = any (?::text[])");

    /** A table speaks for the paths inside it, so the cover is read only where there is none. */
    private static final Resolve PATH = new Resolve(
            "select path.*, " + COLUMNS + " from (" + ScopeQueries.BY_PATH
                    + ") path left join external_locations o on path.id is null and o.url = any (?::text[])",
            ScopeQueries.SECURABLE_IDS + ", target.object_id");

    private final CallerQueries callers;

    StorageScopes(CallerQueries callers) {
        this.callers = callers;
    }

    /** Nothing for a target of any other type. */
    Optional<Scope> resolve(Caller caller, Target target) {
        if (target instanceof Target.CredentialName name) {
            return one(caller, CREDENTIAL, Kind.STORAGE_CREDENTIAL, Name.lookupKey(name.name()));
        }
        if (target instanceof Target.ExternalLocationName name) {
            return one(caller, LOCATION, Kind.EXTERNAL_LOCATION, Name.lookupKey(name.name()));
        }
        if (target instanceof Target.CoverOf cover) {
            return one(caller, COVER, Kind.EXTERNAL_LOCATION, LocationGuard.lineage(cover.location()));
        }
        if (target instanceof Target.StoragePath path) {
            String[] lineage = LocationGuard.lineage(path.location());
            return Optional.of(callers.resolve(caller, PATH, StorageScopes::readPath, lineage, lineage));
        }
        return Optional.empty();
    }

    /** Gives each entry of a listing its scope, with the caller's grants on it. */
    public <T> List<Listed<T>> listed(Scope metastore, List<T> entries, Function<T, Securable> securable) {
        return callers.withGrants(
                entries,
                entry -> metastore.child(securable.apply(entry), null, Set.of()),
                (entry, scope) -> new Listed<>(scope, entry));
    }

    private Optional<Scope> one(Caller caller, Resolve resolve, Kind kind, Object key) {
        return Optional.of(callers.resolve(
                caller,
                resolve,
                (row, principal, grants) -> new Scope(principal, grants, found(row, kind), null),
                key));
    }

    private static Scope readPath(ResultSet row, Principal principal, Set<Grant> grants) throws SQLException {
        List<Securable> cover = found(row, Kind.EXTERNAL_LOCATION);
        return cover.isEmpty() ? ScopeQueries.read(row, principal, grants) : new Scope(principal, grants, cover, null);
    }

    private static List<Securable> found(ResultSet row, Kind kind) throws SQLException {
        return row.getObject("object_id") instanceof UUID id
                ? List.of(new Securable(kind, id, row.getString("object_name"), row.getString("object_owner")))
                : List.of();
    }

    private static Resolve joining(String join) {
        return new Resolve("select " + COLUMNS + " from (select) always left join " + join, "target.object_id");
    }
}
