package dev.sluice.storage.cloud;

import dev.sluice.storage.Content;
import java.io.IOException;
import java.io.InputStream;

/** A content's bytes for one attempt at an upload. Fails if their number is not as announced, before a store could keep a part. */
public final class SizedStream extends InputStream {
    private final InputStream bytes;
    private long unread;

    public SizedStream(Content content) {
        this.bytes = content.open();
        this.unread = content.size();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (unread == 0) {
            return -1;
        }
        int count = bytes.read(buffer, offset, (int) Math.min(length, unread));
        unread -= count;
        // The last bytes are held back until the source is known to end with them.
        if (count < 0 || (unread == 0 && bytes.read() >= 0)) {
            throw new IOException("The content is not of its announced size");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
