package dev.sluice.export.symlink;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files of a symlink export. A partition is identified by its folder, with a final slash. */
record ManifestFolder(ObjectStore store, Location root) {
    /** The one partition of a table without partition columns. Its manifest stays even when it is empty. */
    static final String UNPARTITIONED = "";

    private static final String MANIFEST = "manifest";

    /** The partitions that have a manifest, from a listing of the whole export. */
    Set<String> partitions() {
        try (Stream<ObjectStore.Entry> files = store.walk(root)) {
            return files.map(ObjectStore.Entry::location)
                    .filter(file -> file.fileName().equals(MANIFEST))
                    .map(Location::key)
                    .map(key -> key.substring(root.key().length() + 1, key.length() - MANIFEST.length()))
                    .collect(Collectors.toSet());
        }
    }

    /** Whether these manifests are there, byte for byte, and no others. */
    boolean holdsExactly(Map<String, ManifestDigest> digests) {
        return partitions().equals(digests.keySet())
                && digests.entrySet().stream()
                        .allMatch(
                                entry -> read(entry.getKey(), entry.getValue()).isPresent());
    }

    /** Nothing if the manifest is lost, or is not the expected one. */
    Optional<Manifest> read(String partition, ManifestDigest expected) {
        try (InputStream stored = store.read(file(partition))) {
            return Optional.of(stored.readNBytes(expected.size() + 1))
                    .filter(bytes -> ManifestDigest.of(bytes).equals(expected))
                    .map(Manifest::parse);
        } catch (CatalogException e) {
            if (e.kind() != ErrorKind.NOT_FOUND) {
                throw e;
            }
            return Optional.empty();
        } catch (IOException e) {
            throw ErrorKind.UNAVAILABLE.error("Reading " + Text.quote(file(partition)) + " failed.", e);
        }
    }

    void requireUsable(String partition) {
        store.requireUsable(file(partition));
    }

    void write(String partition, Manifest manifest) {
        store.put(file(partition), Content.of(manifest.bytes()));
    }

    void delete(String partition) {
        store.delete(file(partition));
    }

    private Location file(String partition) {
        return root.child(partition + MANIFEST);
    }
}
