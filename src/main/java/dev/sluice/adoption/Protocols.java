package dev.sluice.adoption;

import dev.sluice.log.read.ProtocolFeatures;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Protocol;
import dev.sluice.model.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A table's protocol on either side of a handover. Each asks no more of clients than it must. */
final class Protocols {
    /** The second keeps an old VACUUM, which checks only the reader features, away from unpublished commits' files. */
    private static final Set<String> OF_THE_CATALOG = Set.of("catalogManaged", "vacuumProtocolCheck");

    private static final String TIMESTAMPS = "inCommitTimestamp";

    private Protocols() {}

    static Protocol managed(Protocol protocol) {
        requireKnown(protocol);
        Set<String> readers = new HashSet<>(ProtocolFeatures.forReaders(protocol));
        Set<String> writers = new HashSet<>(ProtocolFeatures.forWriters(protocol));
        readers.addAll(OF_THE_CATALOG);
        writers.addAll(OF_THE_CATALOG);
        writers.add(TIMESTAMPS);
        return new Protocol(Protocol.FEATURE_READER_VERSION, Protocol.FEATURE_WRITER_VERSION, readers, writers);
    }

    /** With the lowest reader version that covers its features, since many readers refuse version 3 outright. */
    static Protocol released(Protocol protocol) {
        Set<String> readers = new HashSet<>(protocol.readerFeatures());
        Set<String> writers = new HashSet<>(protocol.writerFeatures());
        readers.removeAll(OF_THE_CATALOG);
        writers.removeAll(OF_THE_CATALOG);
        if (Set.of(ProtocolFeatures.COLUMN_MAPPING).containsAll(readers)) {
            return new Protocol(readers.isEmpty() ? 1 : 2, Protocol.FEATURE_WRITER_VERSION, Set.of(), writers);
        }
        return new Protocol(Protocol.FEATURE_READER_VERSION, Protocol.FEATURE_WRITER_VERSION, readers, writers);
    }

    /** In order, and without those that an adoption adds. */
    static List<String> ownFeatures(Protocol protocol) {
        return ProtocolFeatures.forWriters(protocol).stream()
                .filter(feature -> !OF_THE_CATALOG.contains(feature) && !feature.equals(TIMESTAMPS))
                .sorted()
                .toList();
    }

    static void requireKnown(Protocol protocol) {
        ProtocolFeatures.forWriters(protocol).forEach(Protocols::requireKnown);
    }

    /** An unknown feature may send commits elsewhere, as coordinated commits and redirects do. */
    private static void requireKnown(String feature) {
        if (!ProtocolFeatures.isKnown(feature)) {
            throw CatalogException.invalid("The table has the feature " + Text.quote(feature)
                    + ", which Sluice does not know, so it must not write to its log. Drop the feature first.");
        }
    }
}
