package dev.sluice.storage.s3;

import dev.sluice.model.Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** An object's bytes. A connection that breaks is an outage, and must not be mistaken for a damaged file. */
final class Download extends InputStream {
    /** Closing reads the rest so as to reuse the connection, which pays only while the rest is short. */
    private static final long MAX_DRAINED_BYTES = 64 * 1024;

    private final Location file;
    private final ResponseInputStream<GetObjectResponse> body;
    private long unread;

    Download(Location file, ResponseInputStream<GetObjectResponse> body) {
        this.file = file;
        this.body = body;
        this.unread = Objects.requireNonNullElse(body.response().contentLength(), Long.MAX_VALUE);
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        try {
            int count = body.read(buffer, offset, length);
            unread -= Math.max(count, 0);
            return count;
        } catch (IOException e) {
            throw S3Failures.unavailable(file, new UncheckedIOException(e));
        } catch (SdkException e) {
            throw S3Failures.unavailable(file, e);
        }
    }

    @Override
    public void close() {
        if (unread > MAX_DRAINED_BYTES) {
            body.abort();
            return;
        }
        try {
            body.close();
        } catch (IOException e) {
            body.abort();
        }
    }
}
