package dev.sluice.storage.gcs;

import com.google.api.client.http.HttpContent;
import com.google.api.client.http.HttpExecuteInterceptor;
import com.google.api.client.http.HttpRequest;
import dev.sluice.storage.Content;
import dev.sluice.storage.cloud.SizedStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A request's body. The content is reopened before each attempt, so a source that cannot be read starts no request. */
final class Upload implements HttpContent, HttpExecuteInterceptor, Closeable {
    private final Content content;
    private InputStream bytes = InputStream.nullInputStream();

    Upload(Content content) {
        this.content = content;
    }

    @Override
    public void intercept(HttpRequest attempt) throws IOException {
        close();
        bytes = new SizedStream(content);
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        bytes.transferTo(out);
    }

    @Override
    public long getLength() {
        return content.size();
    }

    @Override
    public String getType() {
        return "application/octet-stream";
    }

    @Override
    public boolean retrySupported() {
        return true;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
