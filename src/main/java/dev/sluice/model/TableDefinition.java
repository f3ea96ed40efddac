package dev.sluice.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request to create a table.
 *
 * @param metadata its domains may include row tracking
 * @param timestamp the timestamp of version 0, if the client knows it
 */
public record TableDefinition(
        Name name,
        TableMetadata metadata,
        @Nullable Long timestamp,
        @Nullable Uniform uniform) {

    /** The active table that this definition makes of a staged one. */
    public TableState applyTo(TableState staged, Stamp now, Limits limits) {
        TableMetadata stored = new TableMetadata(
                metadata.columns(),
                metadata.partitionColumns(),
                metadata.comment(),
                staged.isDelta() ? DerivedProperties.strippedFrom(metadata.properties()) : metadata.properties(),
                metadata.protocol(),
                Domains.withoutRowTracking(metadata.domains()),
                metadata.classicFields());
        staged.check(stored, limits);
        Long highWaterMark = Domains.highWaterMark(metadata.domains());
        if (highWaterMark != null) {
            stored.requireDomainFeature(Domains.ROW_TRACKING, "rowTracking");
        }
        if (uniform != null) {
            uniform.requireDescribes(staged.location(), 0);
            if (uniform.baseConvertedVersion() != null) {
                throw CatalogException.invalid(
                        "uniform.iceberg.base-converted-delta-version must be absent: a new table has no earlier conversion.");
            }
        }
        LogPoint first = timestamp == null ? null : new LogPoint(0, timestamp);
        LogState log = new LogState(
                first == null ? LogState.EMPTY.latest() : first, List.of(), first, highWaterMark, uniform, List.of());
        return new TableState(
                staged.id(),
                TableStatus.ACTIVE,
                name,
                staged.owner(),
                staged.storage(),
                stored,
                log,
                staged.revision() + 1,
                0,
                now,
                now);
    }

    /** Whether the table already matches this definition. A classic request may omit the columns. */
    public boolean describes(TableState table) {
        TableMetadata existing = table.metadata();
        boolean sameColumns = metadata.columns().fields().isEmpty()
                || (metadata.columns().hasSameShape(existing.columns())
                        && metadata.partitionColumns().equals(existing.partitionColumns()));
        return sameColumns
                && (metadata.comment() == null || metadata.comment().equals(existing.comment()))
                && existing.properties()
                        .entrySet()
                        .containsAll(DerivedProperties.strippedFrom(metadata.properties())
                                .entrySet());
    }

    /** Delta v1 wants the UniForm pointer at creation. The classic API has no field for it. */
    public TableDefinition requireUniformIffEnabled() {
        Uniform.requireIffEnabled(uniform, metadata);
        return this;
    }
}
