package dev.sluice.storage;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Collects a file of any size on local disk, so that it can then be stored whole. */
public final class Spool implements AutoCloseable {
    private final Path file;
    private final OutputStream out;

    public Spool() throws IOException {
        file = Files.createTempFile("sluice-", ".spool");
        out = new BufferedOutputStream(Files.newOutputStream(file));
    }

    public OutputStream out() {
        return out;
    }

    public void line(String line) throws IOException {
        out.write(line.getBytes(StandardCharsets.UTF_8));
        out.write('\n');
    }

    /** Ends the writing. The content can be read until the spool is closed. */
    public Content content() throws IOException {
        out.close();
        return new Content(Files.size(file), () -> {
            try {
                return Files.newInputStream(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    @Override
    public void close() throws IOException {
        try (out) {
            Files.deleteIfExists(file);
        }
    }
}
