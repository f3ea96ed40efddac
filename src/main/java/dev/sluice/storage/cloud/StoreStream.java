package dev.sluice.storage.cloud;

import dev.sluice.model.Location;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/**
 * An object's bytes. A connection that breaks is an outage, and must not be mistaken for a damaged file. Azure's SDK reports it
 * with any kind of unchecked exception.
 */
public final class StoreStream extends InputStream {
    private final Location file;
    private final InputStream bytes;

    public StoreStream(Location file, InputStream bytes) {
        this.file = file;
        this.bytes = bytes;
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
            return length == 0 ? 0 : bytes.read(buffer, offset, length);
        } catch (IOException | RuntimeException e) {
            throw StoreFailures.unreachable(file, e);
        }
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
