package dev.sluice.storage.cloud;

import dev.sluice.model.Location;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** An object's bytes. A connection that breaks is an outage, and must not be mistaken for a damaged file. */
public final class StoreStream extends ProxyInputStream {
    private final Location file;

    public StoreStream(Location file, InputStream bytes) {
        super(bytes);
        this.file = file;
    }

    @Override
    protected void handleIOException(IOException failure) {
        throw StoreFailures.unreachable(file, failure);
    }
}
