package dev.sluice.storage.azure;

import dev.sluice.model.Location;
import dev.sluice.storage.cloud.StoreFailures;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** A blob's bytes. The SDK fetches them in blocks, and reports a broken connection with any kind of unchecked exception. */
final class BlobStream extends InputStream {
    private final Location file;
    private final InputStream blocks;

    BlobStream(Location file, InputStream blocks) {
        this.file = file;
        this.blocks = blocks;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, buffer.length);
        try {
            return length == 0 ? 0 : blocks.read(buffer, offset, length);
        } catch (IOException | RuntimeException e) {
            throw StoreFailures.unreachable(file, e);
        }
    }

    @Override
    public void close() throws IOException {
        blocks.close();
    }
}
