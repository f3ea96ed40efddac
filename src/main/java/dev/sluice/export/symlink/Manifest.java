package dev.sluice.export.symlink;

import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.stream.Collectors;

/** The live files of one partition. */
record Manifest(Collection<String> lines) {
    static Manifest parse(byte[] bytes) {
        return new Manifest(new String(bytes, StandardCharsets.UTF_8).lines().toList());
    }

    /** Sorted, so that the same files give the same bytes in an update and in a rebuild. */
    byte[] bytes() {
        return lines.stream()
                .sorted()
                .map(line -> line + "\n")
                .collect(Collectors.joining())
                .getBytes(StandardCharsets.UTF_8);
    }

    ManifestDigest digest() {
        return ManifestDigest.of(bytes());
    }
}
