package dev.sluice.access;

import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target.CoverOf;
import dev.sluice.access.Target.CredentialName;
import dev.sluice.access.Target.ExternalLocationName;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.StorageOperation;
import org.jspecify.annotations.Nullable;

/** What a caller can ask of storage credentials and external locations. */
public sealed interface StorageAction extends Action {
    record CreateCredential(Name name) implements StorageAction {
        @Override
        public Target target() {
            return Target.METASTORE;
        }

        @Override
        public Rule rule() {
            return Rule.granted(Privilege.CREATE_STORAGE_CREDENTIAL, Kind.METASTORE)
                    .orQuietly(Rules.ADMINISTRATOR);
        }
    }

    /**
     * Required in addition, to put into a credential an identity that has no external id. Nothing else shows that such an
     * identity is the caller's to use.
     */
    record NameIdentity(String type) implements StorageAction {
        @Override
        public Target target() {
            return Target.METASTORE;
        }

        @Override
        public Rule rule() {
            return scope ->
                    Rules.ADMINISTRATOR.lacking(scope).map(need -> need + " to name an identity of the type " + type);
        }
    }

    /** Tries a store in a new folder below the URL. It shows the caller no file and no credential. */
    record CheckStore(Location url) implements StorageAction {
        @Override
        public Target target() {
            return Target.METASTORE;
        }

        @Override
        public Rule rule() {
            return Rules.ADMINISTRATOR;
        }
    }

    /** Lists credentials or external locations. The authorizer then decides on each entry. */
    record ListStorage(Kind kind) implements StorageAction, Read {
        @Override
        public Target target() {
            return Target.METASTORE;
        }

        @Override
        public Rule rule() {
            return Rules.ANYONE;
        }
    }

    record ReadCredential(CredentialName target) implements StorageAction, Read {
        @Override
        public Rule rule() {
            return StorageRules.SEE_CREDENTIAL;
        }
    }

    record UpdateCredential(CredentialName target, @Nullable Grantee owner) implements StorageAction {
        @Override
        public Rule rule() {
            return Rules.administer(Kind.STORAGE_CREDENTIAL);
        }
    }

    record DeleteCredential(CredentialName target, boolean force) implements StorageAction {
        @Override
        public Rule rule() {
            return Rules.administer(Kind.STORAGE_CREDENTIAL);
        }
    }

    /**
     * Points an external location at a URL: creates one, or gives one another URL or credential.
     *
     * @param target the credential, or the metastore for a location without one, which only an administrator may make
     */
    record BindExternalLocation(Target target, Location url) implements StorageAction {
        @Override
        public Rule rule() {
            return StorageRules.bind(target, url);
        }
    }

    record ReadExternalLocation(ExternalLocationName target) implements StorageAction, Read {
        @Override
        public Rule rule() {
            return StorageRules.SEE_LOCATION;
        }
    }

    record UpdateExternalLocation(
            ExternalLocationName target, @Nullable Grantee owner) implements StorageAction {
        @Override
        public Rule rule() {
            return Rules.administer(Kind.EXTERNAL_LOCATION);
        }
    }

    record DeleteExternalLocation(ExternalLocationName target, boolean force) implements StorageAction {
        @Override
        public Rule rule() {
            return Rules.administer(Kind.EXTERNAL_LOCATION);
        }
    }

    /** Required in addition to the action that creates the table. */
    record PlaceExternalTable(CoverOf target) implements StorageAction {
        @Override
        public Rule rule() {
            // No external location can cover such a place, and no credential is ever vended for it.
            return target.location().isTableOnly()
                    ? Rules.ADMINISTRATOR
                    : StorageRules.onCover(Privilege.CREATE_EXTERNAL_TABLE, target.location());
        }
    }

    /** Required in addition to the action that creates a catalog or schema with a storage root. */
    record PlaceManagedStorage(CoverOf target) implements StorageAction {
        @Override
        public Rule rule() {
            return StorageRules.onCover(Privilege.CREATE_MANAGED_STORAGE, target.location());
        }
    }

    /** Required when an export or a hook uses a path under an export root. Open to all unless an external location covers it. */
    record UseExportRoot(CoverOf target, StorageOperation operation) implements StorageAction {
        @Override
        public Rule rule() {
            return StorageRules.accessFiles(operation, target.location())
                    .orQuietly(Rule.of(
                            scope -> scope.find(Kind.EXTERNAL_LOCATION).isEmpty(),
                            scope -> "a place outside every external location"));
        }
    }

    /** Gives the server the right to write a table's log there, and to delete its folder after a drop. */
    record AdoptFiles(CoverOf target) implements StorageAction {
        @Override
        public Rule rule() {
            return StorageRules.onCover(Privilege.WRITE_FILES, target.location());
        }
    }
}
