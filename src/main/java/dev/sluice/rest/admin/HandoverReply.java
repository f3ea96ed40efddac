package dev.sluice.rest.admin;

import dev.sluice.adoption.HandoverReport;
import dev.sluice.log.read.ProtocolFeatures;
import dev.sluice.model.Protocol;
import dev.sluice.model.TableState;
import dev.sluice.model.TableType;
import dev.sluice.rest.KebabCase;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The reply to an adoption, a take-over or a release. The features include those that an old protocol version implies. */
@KebabCase
public record HandoverReply(
        boolean dryRun,
        boolean changed,
        UUID tableId,
        TableType tableType,
        String location,
        @Nullable Long version,
        @Nullable Integer minReaderVersion,
        @Nullable Integer minWriterVersion,
        Set<String> readerFeatures,
        Set<String> writerFeatures,
        Set<String> addedFeatures,
        Set<String> removedFeatures,
        Map<String, String> setProperties,
        Set<String> removedProperties,
        List<String> warnings) {

    static HandoverReply of(boolean dryRun, HandoverReport report) {
        TableState table = report.table();
        Protocol protocol = table.metadata().protocol();
        HandoverReport.Changes changes = report.changes();
        return new HandoverReply(
                dryRun,
                report.changed(),
                table.id(),
                table.storage().type(),
                table.location().toString(),
                table.isManaged() || report.changed() ? table.log().latest().version() : null,
                protocol == null ? null : protocol.minReaderVersion(),
                protocol == null ? null : protocol.minWriterVersion(),
                protocol == null ? Set.of() : ProtocolFeatures.forReaders(protocol),
                protocol == null ? Set.of() : ProtocolFeatures.forWriters(protocol),
                changes.addedFeatures(),
                changes.removedFeatures(),
                changes.setProperties(),
                changes.removedProperties(),
                report.warnings());
    }
}
