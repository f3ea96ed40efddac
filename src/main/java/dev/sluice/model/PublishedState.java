package dev.sluice.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * A table as its published log has it.
 *
 * @param lastChange the metadata has not changed after this version
 * @param stated the whole of the metadata, so a domain that it lacks is not in force
 */
public record PublishedState(LogPoint latest, LogPoint lastChange, StatedMetadata stated) {
    /** Fails unless the log is that of the table with this id. */
    public void requireTable(UUID tableId) {
        String found = stated.properties() == null ? null : stated.properties().get(ManagedContract.TABLE_ID);
        if (!tableId.toString().equalsIgnoreCase(found)) {
            throw CatalogException.invalid("The published log is not this table's: its property "
                    + ManagedContract.TABLE_ID + " is " + (found == null ? "unset" : Text.quote(found)) + ".");
        }
    }

    /**
     * For a table whose own contract is forgotten: the one that the log meets, or else the default one. {@link #applyTo} decides
     * whether the table may have that.
     */
    public ManagedContract contract(UUID tableId) {
        try {
            ManagedContract.PORTABLE.check(tableId, editOf(TableMetadata.EMPTY).applyTo(TableMetadata.EMPTY));
            return ManagedContract.PORTABLE;
        } catch (CatalogException notPortable) {
            return ManagedContract.STANDARD;
        }
    }

    /**
     * Rolls a table forward. Metadata that the catalog alone was given stays, unless either side has changed the metadata since
     * {@code agreedVersion}, the last version that they have in common.
     */
    public TableState applyTo(TableState table, long agreedVersion, Stamp now, Limits limits) {
        LogState log = table.log();
        LogPoint knownChange = log.lastMetadataChange();
        boolean changed =
                lastChange.version() > agreedVersion || (knownChange != null && knownChange.version() > agreedVersion);
        MetadataEdit edit = editOf(table.metadata());
        TableMetadata metadata = changed ? edit.applyTo(table.metadata()) : table.metadata();
        table.check(metadata, limits);
        // The log has no Iceberg pointer. The next writer converts from an earlier one, or from the start if there is
        // none.
        Uniform uniform = log.uniform();
        boolean keepsUniform =
                uniform != null && uniform.convertedVersion() <= agreedVersion && Uniform.isEnabled(metadata);
        return table.revised(
                metadata,
                new LogState(
                        latest,
                        List.of(),
                        changed ? lastChange : knownChange,
                        Domains.highWaterMark(stated.domains().set()),
                        keepsUniform ? uniform : null,
                        log.exports()),
                now);
    }

    private MetadataEdit editOf(TableMetadata current) {
        Map<String, JsonNode> domains = stated.domains().set();
        Set<String> gone = domains.containsKey(Domains.CLUSTERING) ? Set.of() : Set.of(Domains.CLUSTERING);
        return new StatedMetadata(
                        stated.columns(),
                        stated.partitionColumns(),
                        stated.comment(),
                        stated.properties(),
                        stated.protocol(),
                        new MapEdit<>(domains, gone))
                .editOf(current, key -> true);
    }
}
