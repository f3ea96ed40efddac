package dev.sluice.model;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;

/** What a client must support to read and to write a table. */
public record Protocol(
        int minReaderVersion, int minWriterVersion, Set<String> readerFeatures, Set<String> writerFeatures) {
    /** The versions from which a protocol lists its features by name. */
    public static final int FEATURE_READER_VERSION = 3;

    public static final int FEATURE_WRITER_VERSION = 7;

    public Protocol {
        readerFeatures = Collections.unmodifiableSet(new TreeSet<>(readerFeatures));
        writerFeatures = Collections.unmodifiableSet(new TreeSet<>(writerFeatures));
        if (!readerFeatures.isEmpty() && minReaderVersion < FEATURE_READER_VERSION) {
            throw CatalogException.invalid("A protocol with reader-features needs min-reader-version 3.");
        }
        if ((!writerFeatures.isEmpty() || minReaderVersion >= FEATURE_READER_VERSION)
                && minWriterVersion < FEATURE_WRITER_VERSION) {
            throw CatalogException.invalid("A protocol with table features needs min-writer-version 7.");
        }
        for (String feature : readerFeatures) {
            if (!writerFeatures.contains(feature)) {
                throw CatalogException.invalid(
                        "The reader feature " + Text.quote(feature) + " must also be among the writer-features.");
            }
        }
        if (writerFeatures.contains("")) {
            throw CatalogException.invalid("writer-features must not hold an empty name.");
        }
    }
}
