package dev.sluice.export;

import dev.sluice.log.DeltaLogs;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Opens tables for exporting. */
@Singleton
final class Sources {
    private final DeltaLogs logs;
    private final ObjectStores stores;

    Sources(DeltaLogs logs, ObjectStores stores) {
        this.logs = logs;
        this.stores = stores;
    }

    Source of(TableState table) {
        return new Source(table, logs, stores.open(table.location()));
    }

    Optional<String> missingSetting(TableState table) {
        return stores.missingSetting(table.location());
    }
}
