package dev.sluice.storage;

import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Opens a folder in whichever kind of store holds it. */
@Singleton
public final class ObjectStores {
    private final Map<String, List<StoreKind>> kinds;

    /** Where two kinds serve a location, the one with the higher {@code @Priority} gets it. */
    public ObjectStores(@All List<StoreKind> kinds) {
        this.kinds = kinds.stream().collect(Collectors.groupingBy(StoreKind::scheme));
    }

    public Optional<StoreKind> find(Location location) {
        return ofScheme(location).filter(kind -> kind.serves(location)).findFirst();
    }

    public boolean supports(Location location) {
        return find(location).isPresent();
    }

    /** See {@link StoreKind#missingSetting}. No setting adds a kind of store, so the result is empty for an unknown scheme. */
    public Optional<String> missingSetting(Location location) {
        return find(location).or(() -> ofScheme(location).findFirst()).flatMap(kind -> kind.missingSetting(location));
    }

    /** See {@link StoreKind#hasOwnIdentityIn}. */
    public boolean hasOwnIdentityIn(Location folder) {
        return ofScheme(folder).anyMatch(kind -> kind.hasOwnIdentityIn(folder));
    }

    /** For a folder that the server or its operator chose. */
    public ObjectStore open(Location root) {
        return kindOf(root).open(root);
    }

    /** For a folder that the server laid out for a managed table. Its path alone is no proof of that. */
    public ObjectStore openManaged(Location root) {
        return kindOf(root).openManaged(root);
    }

    /** For a folder that a user chose. */
    public ObjectStore openExternal(Location root) {
        return kindOf(root).openExternal(root);
    }

    public ObjectStore open(TableState table) {
        Location root = table.location();
        return table.isManaged() ? openTable(root, table.id()) : kindOf(root).openExternal(root);
    }

    /** A folder that a user chose gets no more access for being managed. */
    public ObjectStore openTable(Location table, UUID tableId) {
        return TableLayout.isServerChosen(table, tableId)
                ? openManaged(table)
                : kindOf(table).openExternal(table);
    }

    /** Opens a managed table's {@link TableLayout#ownedFolder}. */
    public ObjectStore openOwnedFolder(TableState table) {
        return table.isAdopted() ? open(table) : openManaged(TableLayout.ownedFolder(table));
    }

    public StoreKind kindOf(Location location) {
        return find(location)
                .orElseThrow(() -> ErrorKind.NOT_IMPLEMENTED.error(missingSetting(location)
                        .orElse("Sluice cannot itself read or write " + location.scheme() + ":// locations.")));
    }

    private Stream<StoreKind> ofScheme(Location location) {
        return kinds.getOrDefault(location.scheme(), List.of()).stream();
    }
}
