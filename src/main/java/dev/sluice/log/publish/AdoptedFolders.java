package dev.sluice.log.publish;

import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.identity.AuthSettings;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import dev.sluice.storage.local.SymbolicLinks;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides whether the server may delete in a folder that a user chose. */
@Singleton
public record AdoptedFolders(ObjectStores stores, CoveringIdentities covers, AuthSettings auth) {
    public Optional<String> reasonToKeep(TableState table) {
        // Without an external location the server would use its store's role, which may allow more than the adopter
        // had.
        if (auth.enabled() && covers.over(table.location()).isEmpty()) {
            return Optional.of("No external location covers it.");
        }
        return SymbolicLinks.onPathTo(table.location()).or(() -> otherLog(table));
    }

    private Optional<String> otherLog(TableState table) {
        Location ownLog = TableLayout.logFolder(table.location());
        try (Stream<ObjectStore.Entry> files = stores.open(table).walk(table.location())) {
            return files.map(ObjectStore.Entry::location)
                    .filter(file -> file.parent().fileName().equals(ownLog.fileName()) && !ownLog.contains(file))
                    .findFirst()
                    .map(file -> "The file " + Text.quote(file) + " belongs to another Delta table.");
        }
    }
}
