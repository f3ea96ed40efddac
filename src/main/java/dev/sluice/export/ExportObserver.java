package dev.sluice.export;

import dev.sluice.catalog.ObserverOrder;
import dev.sluice.catalog.RecoveryObserver;
import dev.sluice.catalog.TableEvent;
import dev.sluice.catalog.TableObserver;
import dev.sluice.model.ExportMark;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Queues export tasks: an update on commit, a recheck on recovery, a removal on drop or release. It runs no query. */
@Singleton
@Priority(ObserverOrder.EXPORTS)
final class ExportObserver implements TableObserver, RecoveryObserver {
    @Override
    public List<Task> beforeStoring(TableEvent event) {
        List<Task> tasks = new ArrayList<>();
        for (ExportMark export : event.table().log().exports()) {
            if (event.kind() == TableEvent.Kind.DROP || !event.table().isManaged()) {
                // The wake-up ends a failing export's backoff, which would otherwise delay the removal.
                tasks.add(ExportHandler.wakeUp(export.exportId()));
                tasks.add(ExportHandler.removal(export.exportId()));
            } else if (event.commit() != null && !export.pinned()) {
                tasks.add(ExportHandler.wakeUp(export.exportId()));
            }
        }
        return tasks;
    }

    /** The wake-up ends a failing export's backoff, which would otherwise delay the recheck. */
    @Override
    public List<Task> beforeRecovering(TableState table, long agreedVersion) {
        return table.log().exports().stream()
                .flatMap(export -> Stream.of(
                        ExportHandler.recheck(export.exportId(), new Recheck(agreedVersion)),
                        ExportHandler.wakeUp(export.exportId())))
                .toList();
    }
}
