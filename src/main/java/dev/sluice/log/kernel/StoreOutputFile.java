package dev.sluice.log.kernel;

import dev.sluice.model.Location;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.Spool;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;

/** A file that Kernel writes. It reaches the store only when it is closed. */
record StoreOutputFile(ObjectStore store, Location file) implements OutputFile {
    @Override
    public String path() {
        return StoreFileIo.path(file);
    }

    @Override
    public PositionOutputStream create(boolean putIfAbsent) throws IOException {
        return new Spooled(new Spool(), !putIfAbsent);
    }

    @Override
    public void writeAtomically(CloseableIterator<String> lines, boolean overwrite) throws IOException {
        try (lines;
                Spool spool = new Spool()) {
            while (lines.hasNext()) {
                spool.line(lines.next());
            }
            write(spool.content(), overwrite);
        }
    }

    void write(Content content, boolean overwrite) throws IOException {
        if (overwrite) {
            store.put(file, content);
        } else if (!store.putIfAbsent(file, content)) {
            throw new FileAlreadyExistsException(path());
        }
    }

    private final class Spooled extends PositionOutputStream {
        private final Spool spool;
        private final boolean overwrite;
        private long position;
        private boolean closed;

        Spooled(Spool spool, boolean overwrite) {
            this.spool = spool;
            this.overwrite = overwrite;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public void write(int next) throws IOException {
            spool.out().write(next);
            position++;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            spool.out().write(bytes, offset, length);
            position += length;
        }

        @Override
        public void close() throws IOException {
            if (!closed) {
                closed = true;
                try (spool) {
                    StoreOutputFile.this.write(spool.content(), overwrite);
                }
            }
        }
    }
}
