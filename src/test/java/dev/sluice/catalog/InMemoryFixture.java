package dev.sluice.catalog;

import dev.sluice.access.Caller;
import dev.sluice.access.Grant;
import dev.sluice.access.Principal;
import dev.sluice.access.Principal.Role;
import dev.sluice.access.Privilege;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.TokenHash;
import dev.sluice.catalog.InMemoryAccess.Assignment;
import dev.sluice.catalog.InMemoryAccess.Token;
import dev.sluice.catalog.InMemoryBackend.Export;
import dev.sluice.catalog.InMemoryBackend.StorageObject;
import dev.sluice.model.ExportMark;
import dev.sluice.model.Location;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Writes straight into the maps of an {@link InMemoryBackend}. */
record InMemoryFixture(InMemoryBackend backend) implements BackendFixture {
    @Override
    public boolean isAuthenticationOn() {
        return true;
    }

    @Override
    public int queuedTasks(UUID tableId) {
        return backend.taskCounts.getOrDefault(tableId, 0);
    }

    @Override
    public void addPrincipal(String name, List<String> groups, boolean administrator) {
        backend.access.principals.put(
                name, new Principal(name, Set.copyOf(groups), administrator ? Role.ADMINISTRATOR : Role.USER));
    }

    @Override
    public void disablePrincipal(String name) {
        backend.access.disabled.add(name);
    }

    @Override
    public void addToken(String principal, UUID tokenId, TokenHash hash, Long expiresAt) {
        backend.access.tokens.put(hash, new Token(tokenId, principal, expiresAt));
    }

    @Override
    public void revokeToken(String principal, UUID tokenId) {
        backend.access.tokens.values().removeIf(token -> token.id().equals(tokenId));
    }

    @Override
    public void setGrant(Target target, Kind kind, String grantee, Privilege privilege, boolean granted) {
        Assignment assignment = new Assignment(grantee, new Grant(idOf(target), privilege));
        if (granted) {
            backend.access.grants.add(assignment);
        } else {
            backend.access.grants.remove(assignment);
        }
    }

    @Override
    public void saveHookFile(CatalogName catalog, String name) {
        backend.hooksRevisions.merge(idOf(catalog), 1L, Long::sum);
    }

    @Override
    public void deleteHookFile(CatalogName catalog, String name) {
        backend.hooksRevisions.merge(idOf(catalog), 1L, Long::sum);
    }

    @Override
    public void addExport(TableName table, UUID exportId, Location location, Long pinnedVersion) {
        backend.addExport(new Export(idOf(table), location, new ExportMark(exportId, pinnedVersion != null, null)));
    }

    @Override
    public void advanceExport(UUID exportId, long version) {
        Export export = backend.exports.get(exportId);
        ExportMark advanced = new ExportMark(exportId, export.mark().pinned(), version);
        backend.exports.put(exportId, new Export(export.tableId(), export.location(), advanced));
    }

    @Override
    public void beginExportRemoval(TableName table, UUID exportId) {
        backend.exports.remove(exportId);
    }

    @Override
    public void addStorageCredential(String name) {
        addStorageObject(Kind.STORAGE_CREDENTIAL, name, null);
    }

    @Override
    public void addExternalLocation(String name, Location url) {
        addStorageObject(Kind.EXTERNAL_LOCATION, name, url);
    }

    @Override
    public void markStorageAhead(TableName table) {
        backend.storageAhead.add(idOf(table));
    }

    private void addStorageObject(Kind kind, String name, Location url) {
        Securable securable = new Securable(kind, UUID.randomUUID(), name, Principal.FIRST_ADMINISTRATOR);
        backend.storageObjects.add(new StorageObject(securable, url));
    }

    private UUID idOf(Target target) {
        return backend.resolve(Caller.ANONYMOUS, target).leaf().id();
    }
}
