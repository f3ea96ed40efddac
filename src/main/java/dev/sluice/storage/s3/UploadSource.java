package dev.sluice.storage.s3;

import dev.sluice.storage.Content;
import dev.sluice.storage.cloud.SizedStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import software.amazon.awssdk.http.ContentStreamProvider;

/** Reopens the content for each attempt. */
final class UploadSource implements ContentStreamProvider, AutoCloseable {
    private final Content content;
    private InputStream current = InputStream.nullInputStream();

    UploadSource(Content content) {
        this.content = content;
    }

    @Override
    public InputStream newStream() {
        close();
        current = new SizedStream(content);
        return current;
    }

    @Override
    public void close() {
        try {
            current.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
