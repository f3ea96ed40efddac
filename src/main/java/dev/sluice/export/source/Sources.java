package dev.sluice.export.source;

import dev.sluice.log.read.DeltaLogs;
import dev.sluice.model.TableState;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.util.Optional;

@Singleton
public record Sources(DeltaLogs logs, ObjectStores stores) {
    public Source of(TableState table) {
        return new Source(table, logs, stores.open(table));
    }

    public Optional<String> missingSetting(TableState table) {
        return stores.missingSetting(table.location());
    }
}
