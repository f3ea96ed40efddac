package dev.sluice.catalog.events;

import dev.sluice.access.Action;
import dev.sluice.access.DeltaAction;
import dev.sluice.access.ExportAction;
import dev.sluice.access.GrantAction;
import dev.sluice.access.HookAction;
import dev.sluice.access.IdentityAction;
import dev.sluice.access.NamespaceAction;
import dev.sluice.access.StorageAction;
import dev.sluice.access.UpkeepAction;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes a denied action as the event that it would have been. */
final class Attempts {
    /** Has every action that is not a read. */
    static final Map<Class<?>, EventType> TYPES = Map.ofEntries(
            Map.entry(DeltaAction.CreateStaging.class, EventType.CREATE),
            Map.entry(DeltaAction.AdoptStaging.class, EventType.CREATE),
            Map.entry(DeltaAction.CreateTable.class, EventType.CREATE),
            Map.entry(NamespaceAction.CreateNamespace.class, EventType.CREATE),
            Map.entry(IdentityAction.CreatePrincipal.class, EventType.CREATE),
            Map.entry(StorageAction.CreateCredential.class, EventType.CREATE),
            Map.entry(StorageAction.NameIdentity.class, EventType.CREATE),
            Map.entry(StorageAction.BindExternalLocation.class, EventType.CREATE),
            Map.entry(StorageAction.PlaceExternalTable.class, EventType.CREATE),
            Map.entry(StorageAction.PlaceManagedStorage.class, EventType.CREATE),
            Map.entry(NamespaceAction.UpdateNamespace.class, EventType.UPDATE),
            Map.entry(IdentityAction.UpdatePrincipal.class, EventType.UPDATE),
            Map.entry(StorageAction.UpdateCredential.class, EventType.UPDATE),
            Map.entry(StorageAction.UpdateExternalLocation.class, EventType.UPDATE),
            Map.entry(UpkeepAction.SetMaintenancePolicy.class, EventType.UPDATE),
            Map.entry(DeltaAction.RenameTable.class, EventType.RENAME),
            Map.entry(DeltaAction.DeleteTable.class, EventType.DROP),
            Map.entry(NamespaceAction.DeleteNamespace.class, EventType.DROP),
            Map.entry(StorageAction.DeleteCredential.class, EventType.DROP),
            Map.entry(StorageAction.DeleteExternalLocation.class, EventType.DROP),
            Map.entry(UpkeepAction.RestoreTable.class, EventType.RESTORE),
            Map.entry(UpkeepAction.MoveTable.class, EventType.RESTORE),
            Map.entry(UpkeepAction.ReceiveTable.class, EventType.RESTORE),
            Map.entry(DeltaAction.WriteTable.class, EventType.COMMIT),
            Map.entry(UpkeepAction.AdoptTable.class, EventType.ADOPT),
            Map.entry(UpkeepAction.TakeOverTable.class, EventType.ADOPT),
            Map.entry(StorageAction.AdoptFiles.class, EventType.ADOPT),
            Map.entry(UpkeepAction.ReleaseTable.class, EventType.RELEASE),
            Map.entry(UpkeepAction.Recover.class, EventType.RECOVER),
            Map.entry(UpkeepAction.RecoverTable.class, EventType.RECOVER),
            Map.entry(UpkeepAction.RegisterRecoveredTable.class, EventType.RECOVER),
            Map.entry(UpkeepAction.MaintainTable.class, EventType.MAINTAIN),
            Map.entry(GrantAction.ChangeGrants.class, EventType.GRANT),
            Map.entry(IdentityAction.TransferHoldings.class, EventType.CHANGE_OWNER),
            Map.entry(IdentityAction.CreateToken.class, EventType.CREATE_TOKEN),
            Map.entry(IdentityAction.RevokeToken.class, EventType.REVOKE_TOKEN),
            Map.entry(HookAction.ManageHooks.class, EventType.SAVE_HOOK),
            Map.entry(ExportAction.CreateExport.class, EventType.CREATE_EXPORT),
            Map.entry(ExportAction.DeleteExport.class, EventType.DELETE_EXPORT),
            Map.entry(DeltaAction.VendTableCredential.class, EventType.VEND_CREDENTIAL),
            Map.entry(DeltaAction.VendStagingCredential.class, EventType.VEND_CREDENTIAL),
            Map.entry(DeltaAction.VendPathCredential.class, EventType.VEND_CREDENTIAL),
            Map.entry(UpkeepAction.ChangeTask.class, EventType.CHANGE_TASK),
            Map.entry(UpkeepAction.FinishUpgrade.class, EventType.FINISH_UPGRADE),
            Map.entry(DeltaAction.ReportMetrics.class, EventType.REQUEST),
            Map.entry(IdentityAction.ExchangeToken.class, EventType.REQUEST),
            Map.entry(HookAction.TestHooks.class, EventType.REQUEST),
            Map.entry(StorageAction.CheckStore.class, EventType.REQUEST),
            Map.entry(StorageAction.UseExportRoot.class, EventType.REQUEST));

    private static final int MAX_LIST_SIZE = 10;
    private static final int MAX_TEXT_LENGTH = 300;

    private Attempts() {}

    static Event of(String principal, Action action, EventObject target, @Nullable TableState table) {
        Event event = Event.of(typeOf(action, table), principal, objectOf(action, target))
                .with("action", action.getClass().getSimpleName());
        Map<String, Object> details = ActionDetails.of(action, MAX_LIST_SIZE);
        // These ids are new in each request, and would keep its repeats from being counted as one event.
        if (action instanceof IdentityAction.CreateToken || action instanceof UpkeepAction.MaintainTable) {
            details.keySet().removeAll(List.of("token-id", "run"));
        }
        for (Map.Entry<String, Object> detail : details.entrySet()) {
            Object value = detail.getValue();
            event = event.with(
                    detail.getKey(), value instanceof String text ? Text.storable(text, MAX_TEXT_LENGTH) : value);
        }
        return event;
    }

    private static EventType typeOf(Action action, @Nullable TableState table) {
        if (action instanceof GrantAction.ChangeGrants change
                && change.changes().stream().noneMatch(GrantAction.Change::granted)) {
            return change.owner() == null ? EventType.REVOKE : EventType.CHANGE_OWNER;
        }
        if (action instanceof HookAction.ManageHooks manage) {
            return switch (manage.operation()) {
                case SAVE_ACTION, SAVE_SCRIPT -> EventType.SAVE_HOOK;
                case DELETE_ACTION, DELETE_SCRIPT -> EventType.DELETE_HOOK;
                case RERUN -> EventType.REQUEST;
            };
        }
        // Only a managed table takes commits. Any other is refreshed from its log, or edited.
        if (action instanceof DeltaAction.WriteTable && table != null && !table.isManaged()) {
            return EventType.UPDATE;
        }
        return TYPES.getOrDefault(action.getClass(), EventType.REQUEST);
    }

    /** The target of an action on a principal is the metastore, which would not say on whom. */
    private static EventObject objectOf(Action action, EventObject target) {
        String principal = null;
        if (action instanceof IdentityAction.OnOneself on) {
            principal = on.principal();
        } else if (action instanceof IdentityAction.UpdatePrincipal update) {
            principal = update.principal();
        } else if (action instanceof IdentityAction.CreatePrincipal create) {
            principal = create.principal().name();
        } else if (action instanceof IdentityAction.TransferHoldings transfer) {
            principal = transfer.holder().name();
        }
        return principal == null ? target : EventObject.named(EventObject.Type.PRINCIPAL, principal);
    }
}
