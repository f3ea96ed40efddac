package dev.sluice.mirror;

import dev.sluice.catalog.ObserverOrder;
import dev.sluice.catalog.TableEvent;
import dev.sluice.catalog.TableObserver;
import dev.sluice.log.read.DeltaLogs;
import dev.sluice.model.Task;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;

/** Refuses to register a catalog-managed log as an external table, before any hook is asked about it. */
@Singleton
@Priority(ObserverOrder.REGISTRATION_CHECK)
final class RegistrationCheck implements TableObserver {
    private final DeltaLogs logs;
    private final MirrorSettings settings;

    RegistrationCheck(DeltaLogs logs, MirrorSettings settings) {
        this.logs = logs;
        this.settings = settings;
    }

    @Override
    public List<Task> beforeStoring(TableEvent event) {
        if (event.kind() == TableEvent.Kind.CREATE
                && ExternalLogs.hasExternalLog(event.table())
                && settings.enabled()) {
            logs.requireNotCatalogManaged(event.table());
        }
        return List.of();
    }
}
