package dev.sluice.log.kernel;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStore;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;

/** A stored file as Kernel reads it. Kernel gives a size of 0 where it does not know one. */
record StoreInputFile(ObjectStore store, Location file, long knownSize) implements InputFile {
    @Override
    public long length() throws IOException {
        return knownSize > 0
                ? knownSize
                : store.stat(file)
                        .orElseThrow(() -> new FileNotFoundException(path()))
                        .size();
    }

    @Override
    public String path() {
        return StoreFileIo.path(file);
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
        return new Reopening(open(0));
    }

    private InputStream open(long offset) throws IOException {
        try {
            return new BufferedInputStream(store.read(file, offset));
        } catch (CatalogException e) {
            if (e.kind() == ErrorKind.NOT_FOUND) {
                throw (IOException) new FileNotFoundException(path()).initCause(e);
            }
            throw e;
        }
    }

    /** Seeks by reading again from the new offset. */
    private final class Reopening extends SeekableInputStream {
        private InputStream bytes;
        private long position;

        Reopening(InputStream fromStart) {
            bytes = fromStart;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void seek(long offset) throws IOException {
            if (offset != position) {
                bytes.close();
                bytes = open(offset);
                position = offset;
            }
        }

        @Override
        public void readFully(byte[] buffer, int offset, int length) throws IOException {
            if (readNBytes(buffer, offset, length) < length) {
                throw new EOFException(path());
            }
        }

        @Override
        public int read() throws IOException {
            int next = bytes.read();
            position += next < 0 ? 0 : 1;
            return next;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = bytes.read(buffer, offset, length);
            position += Math.max(count, 0);
            return count;
        }

        @Override
        public void close() throws IOException {
            bytes.close();
        }
    }
}
