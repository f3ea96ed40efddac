package dev.sluice.storage;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;

/** The bytes of a file to be stored. A store may open them more than once, to retry. */
public record Content(long size, Supplier<InputStream> source) {
    public static Content of(byte[] bytes) {
        return new Content(bytes.length, () -> new ByteArrayInputStream(bytes));
    }

    public static Content of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    public InputStream open() {
        return source.get();
    }
}
