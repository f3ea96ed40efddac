package dev.sluice.export.symlink;

import org.apache.commons.codec.digest.DigestUtils;

/** Tells whether a manifest in storage is the one that was written. */
public record ManifestDigest(int size, String sha256) {
    public static ManifestDigest of(byte[] manifest) {
        return new ManifestDigest(manifest.length, DigestUtils.sha256Hex(manifest));
    }
}
