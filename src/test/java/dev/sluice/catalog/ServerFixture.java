package dev.sluice.catalog;

import static dev.sluice.testing.SampleTables.now;

import dev.sluice.access.ExportAction.CreateExport;
import dev.sluice.access.ExportAction.DeleteExport;
import dev.sluice.access.GrantAction.Change;
import dev.sluice.access.GrantAction.ChangeGrants;
import dev.sluice.access.Grantee;
import dev.sluice.access.HookAction.ManageHooks;
import dev.sluice.access.IdentityAction.CreatePrincipal;
import dev.sluice.access.IdentityAction.CreateToken;
import dev.sluice.access.IdentityAction.RevokeToken;
import dev.sluice.access.IdentityAction.UpdatePrincipal;
import dev.sluice.access.Permit;
import dev.sluice.access.Privilege;
import dev.sluice.access.Securable;
import dev.sluice.access.StorageAction.BindExternalLocation;
import dev.sluice.access.StorageAction.CreateCredential;
import dev.sluice.access.StorageAction.DeleteCredential;
import dev.sluice.access.StorageAction.DeleteExternalLocation;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.CredentialName;
import dev.sluice.access.Target.ExternalLocationName;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.TokenHash;
import dev.sluice.access.UpkeepAction.ListTasks;
import dev.sluice.catalog.commit.StorageAhead;
import dev.sluice.catalog.location.CredentialRegistry;
import dev.sluice.catalog.location.LocationRegistry;
import dev.sluice.export.Cursor;
import dev.sluice.export.Export;
import dev.sluice.export.ExportFormat;
import dev.sluice.export.ExportLedger;
import dev.sluice.export.ExportStore;
import dev.sluice.hooks.file.HookFile;
import dev.sluice.hooks.file.HookFileStore;
import dev.sluice.identity.AccessToken;
import dev.sluice.identity.AuthSettings;
import dev.sluice.identity.GrantStore;
import dev.sluice.identity.IdentityStore;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.ExternalLocation;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.NamedCredential;
import dev.sluice.model.TableState;
import dev.sluice.tasks.TaskRecords;
import io.quarkus.arc.Arc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The fixture for a {@code @QuarkusTest}. It writes through the server's own ports, whichever beans implement them. */
public class ServerFixture implements BackendFixture {
    private final BackendClient client = new BackendClient(bean(DeltaBackend.class));
    private final List<Runnable> undo = new ArrayList<>();

    @Override
    public boolean isAuthenticationOn() {
        return bean(AuthSettings.class).enabled();
    }

    @Override
    public int queuedTasks(UUID tableId) {
        Permit<ListTasks> permit = client.permit(new ListTasks(new Target.Metastore()));
        return bean(TaskRecords.class)
                .list(permit, new TaskRecords.Filter(null, TASK.kind(), tableId), 0, Batches.SIZE)
                .size();
    }

    @Override
    public void addPrincipal(String name, List<String> groups, boolean administrator) {
        CreatePrincipal action = new CreatePrincipal(
                new Grantee(name), groups.stream().map(Grantee::new).toList(), administrator);
        bean(IdentityStore.class).insert(client.permit(action), null, now());
    }

    @Override
    public void disablePrincipal(String name) {
        bean(IdentityStore.class).update(client.permit(new UpdatePrincipal(name, null, null, true)));
    }

    @Override
    public void addToken(String principal, UUID tokenId, TokenHash hash, Long expiresAt) {
        AccessToken token = new AccessToken(tokenId, null, expiresAt, now());
        bean(IdentityStore.class).insertToken(client.permit(new CreateToken(principal, tokenId)), token, hash);
    }

    @Override
    public void revokeToken(String principal, UUID tokenId) {
        bean(IdentityStore.class).deleteToken(client.permit(new RevokeToken(principal, tokenId)));
    }

    @Override
    public void setGrant(Target target, Securable.Kind kind, String grantee, Privilege privilege, boolean granted) {
        List<Change> changes = List.of(new Change(new Grantee(grantee), privilege, granted));
        bean(GrantStore.class).change(client.permit(new ChangeGrants(target, kind, changes, null)), now());
    }

    @Override
    public void saveHookFile(CatalogName catalog, String name) {
        Permit<ManageHooks> permit = client.permit(new ManageHooks(catalog, ManageHooks.Operation.SAVE_SCRIPT, name));
        bean(HookFileStore.class).put(permit, HookFile.Kind.SCRIPT, name, "return {}", now());
    }

    @Override
    public void deleteHookFile(CatalogName catalog, String name) {
        Permit<ManageHooks> permit = client.permit(new ManageHooks(catalog, ManageHooks.Operation.DELETE_SCRIPT, name));
        bean(HookFileStore.class).delete(permit, HookFile.Kind.SCRIPT, name);
    }

    @Override
    public void addExport(TableName table, UUID exportId, Location location, Long pinnedVersion) {
        Permit<CreateExport> permit = client.permit(new CreateExport(table));
        Export.Plan plan = new Export.Plan(ExportFormat.DELTA, location, false, pinnedVersion);
        Name name = new Name("export" + undo.size());
        Export export = new Export(exportId, permit.table().id(), name, plan, now(), Cursor.startingAt(0), false, 0);
        bean(ExportStore.class).insert(permit, export, TASK);
        undo.add(() -> bean(ExportLedger.class).forget(exportId));
    }

    @Override
    public void advanceExport(UUID exportId, long version) {
        Export export = bean(ExportLedger.class).find(exportId).orElseThrow();
        bean(ExportLedger.class).move(export, export.cursor().reached(0, version, List.of(), null));
    }

    @Override
    public void beginExportRemoval(TableName table, UUID exportId) {
        bean(ExportStore.class).beginRemoval(client.permit(new DeleteExport(table)), exportId, TASK);
    }

    @Override
    public void addStorageCredential(String name) {
        CloudIdentity role =
                new CloudIdentity("aws_iam_role", Map.of("role_arn", "arn:aws:iam::123456789012:role/contract"), null);
        NamedCredential credential =
                new NamedCredential.Definition(new Name(name), null, role).create(UUID.randomUUID(), "external", now());
        bean(CredentialRegistry.class).insert(client.permit(new CreateCredential(credential.name())), credential);
        undo.add(() -> bean(CredentialRegistry.class)
                .delete(client.permit(new DeleteCredential(new CredentialName(name), true))));
    }

    @Override
    public void addExternalLocation(String name, Location url) {
        ExternalLocation location =
                new ExternalLocation.Definition(new Name(name), null, url, null).create(UUID.randomUUID(), null, now());
        bean(LocationRegistry.class).insert(client.permit(new BindExternalLocation(Target.METASTORE, url)), location);
        undo.add(() -> bean(LocationRegistry.class)
                .delete(client.permit(new DeleteExternalLocation(new ExternalLocationName(name), true)), url));
    }

    @Override
    public void markStorageAhead(TableName table) {
        TableState state = client.load(table);
        bean(StorageAhead.class).mark(state, state.log().latest().version() + 1);
    }

    @Override
    public void cleanUp() {
        undo.forEach(Runnable::run);
    }

    private static <T> T bean(Class<T> type) {
        return Arc.container().select(type).get();
    }
}
