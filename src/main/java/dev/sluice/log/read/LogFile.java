package dev.sluice.log.read;

import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.ObjectStore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file in {@code _delta_log} or its staging folder whose name starts with a version. */
public record LogFile(ObjectStore.Entry entry, long version, String suffix) {
    private static final String COMPACTED = ".compacted.json";
    private static final Pattern NAME = Pattern.compile(
            "(0\\d{19})\\.(json|crc|checkpoint\\.(?:[\\p{XDigit}.-]+\\.)?(?:parquet|json)|0\\d{19}\\.compacted\\.json"
                    + "|[\\p{XDigit}-]{36}\\.json)");

    /** In the order of their versions. Close the stream. */
    public static Stream<LogFile> in(ObjectStore store, Location folder) {
        return after(store, folder, "");
    }

    private static Stream<LogFile> after(ObjectStore store, Location folder, String afterName) {
        return store.list(folder, afterName).flatMap(entry -> {
            Matcher name = NAME.matcher(entry.location().fileName());
            return name.matches()
                    ? Stream.of(new LogFile(entry, Long.parseLong(name.group(1)), name.group(2)))
                    : Stream.empty();
        });
    }

    public static Stream<LogFile> published(ObjectStore store) {
        return in(store, TableLayout.logFolder(store.root()));
    }

    public static Stream<LogFile> publishedFrom(ObjectStore store, Location table, long version) {
        return after(store, TableLayout.logFolder(table), TableLayout.padded(version));
    }

    public static Stream<LogFile> staged(ObjectStore store) {
        return in(store, TableLayout.stagingFolder(store.root()));
    }

    public boolean isCommit() {
        return suffix.equals("json");
    }

    public boolean isCheckpoint() {
        return suffix.startsWith("checkpoint.");
    }

    /** Its version is the first of those that it covers. */
    public boolean isCompacted() {
        return suffix.endsWith(COMPACTED);
    }

    /** Differs from its version only for a compacted file. */
    public long lastVersion() {
        return isCompacted() ? Long.parseLong(suffix.replace(COMPACTED, "")) : version;
    }
}
