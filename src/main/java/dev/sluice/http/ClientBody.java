package dev.sluice.http;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A body that breaks off or stalls is the client's failure, and must not be logged as the server's. */
public final class ClientBody extends FilterInputStream {
    static final String BROKEN_OFF = "The request body did not arrive whole. Send it again.";

    public ClientBody(InputStream body) {
        super(body);
    }

    @Override
    public int read() {
        try {
            return in.read();
        } catch (IOException e) {
            throw brokenOff(e);
        }
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        try {
            return in.read(buffer, offset, length);
        } catch (IOException e) {
            throw brokenOff(e);
        }
    }

    private static CatalogException brokenOff(IOException cause) {
        return ErrorKind.MALFORMED_REQUEST.error(BROKEN_OFF, cause);
    }
}
