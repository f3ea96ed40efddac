package dev.sluice.storage.s3;

import dev.sluice.storage.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import software.amazon.awssdk.http.ContentStreamProvider;

/** Reopens the content for each attempt. Fails if its size is not as announced, since the SDK would truncate it. */
final class UploadSource implements ContentStreamProvider, AutoCloseable {
    private final Content content;
    private InputStream current = InputStream.nullInputStream();

    UploadSource(Content content) {
        this.content = content;
    }

    @Override
    public InputStream newStream() {
        close();
        current = content.open();
        return new Counted(current, content.size());
    }

    @Override
    public void close() {
        try {
            current.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Counted extends InputStream {
        private final InputStream bytes;
        private long unread;

        Counted(InputStream bytes, long size) {
            this.bytes = bytes;
            this.unread = size;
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
    }
}
