package dev.sluice.access;

import static dev.sluice.access.Rule.granted;
import static dev.sluice.access.Rule.grantedOrOwner;
import static dev.sluice.access.Securable.Kind.EXTERNAL_LOCATION;
import static dev.sluice.access.Securable.Kind.METASTORE;
import static dev.sluice.access.Securable.Kind.STORAGE_CREDENTIAL;

import dev.sluice.model.Location;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.Text;

/** The rules about storage that is not a table's. Being an administrator gives no access to its files. */
final class StorageRules {
    static final Rule SEE_CREDENTIAL = granted(Privilege.CREATE_EXTERNAL_LOCATION, STORAGE_CREDENTIAL)
            .orQuietly(Rules.inspect(STORAGE_CREDENTIAL));

    static final Rule SEE_LOCATION = granted(Privilege.READ_FILES, EXTERNAL_LOCATION)
            .orQuietly(granted(Privilege.WRITE_FILES, EXTERNAL_LOCATION))
            .orQuietly(granted(Privilege.CREATE_EXTERNAL_TABLE, EXTERNAL_LOCATION))
            .orQuietly(granted(Privilege.CREATE_MANAGED_STORAGE, EXTERNAL_LOCATION))
            .orQuietly(Rules.inspect(EXTERNAL_LOCATION));

    private static final Rule BIND_WITH_CREDENTIAL = granted(Privilege.CREATE_EXTERNAL_LOCATION, METASTORE)
            .and(grantedOrOwner(Privilege.CREATE_EXTERNAL_LOCATION, STORAGE_CREDENTIAL))
            .orQuietly(Rules.ADMINISTRATOR);

    private StorageRules() {}

    /** Only a credential in a cloud limits what a location can reach, so any other location takes an administrator. */
    static Rule bind(Target credential, Location url) {
        return credential instanceof Target.CredentialName && !url.isLocal()
                ? BIND_WITH_CREDENTIAL
                : scope -> Rules.ADMINISTRATOR
                        .lacking(scope)
                        .map(need -> need + " for a location that no credential limits");
    }

    /** The privilege on, or ownership of, the external location that covers a place. */
    static Rule onCover(Privilege privilege, Location location) {
        return Rule.of(
                        scope -> scope.find(EXTERNAL_LOCATION).isPresent(),
                        scope -> privilege.label() + " on an external location that covers " + Text.quote(location)
                                + ", and there is none")
                .and(grantedOrOwner(privilege, EXTERNAL_LOCATION));
    }

    /** CREATE EXTERNAL TABLE also gives access, because a table's files are written before it is created. */
    static Rule accessFiles(StorageOperation operation, Location location) {
        Rule read = onCover(Privilege.READ_FILES, location);
        Rule files = operation == StorageOperation.READ ? read : read.and(onCover(Privilege.WRITE_FILES, location));
        return files.orQuietly(granted(Privilege.CREATE_EXTERNAL_TABLE, EXTERNAL_LOCATION));
    }
}
