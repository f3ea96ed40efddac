package dev.sluice.hooks.file;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Reads an action file or a script as editors save them. */
public final class SourceText {
    private static final int MAX_BYTES = 256 << 10;

    private SourceText() {}

    /** UTF-8, or UTF-16 with a byte-order mark. The result has no mark, and plain line feeds. */
    public static String read(InputStream body) throws IOException {
        byte[] bytes = body.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw ErrorKind.TOO_LARGE.error("The file is over the limit of 256 KiB.");
        }
        int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
        Charset charset = mark == 0xFEFF || mark == 0xFFFE ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        boolean broken = charset.newDecoder()
                .decode(ByteBuffer.wrap(bytes), decoded, true)
                .isError();
        String text = decoded.flip().toString().replaceFirst("^\uFEFF", "").replaceAll("\r+\n|\r", "\n");
        int fault = text.indexOf('\0') >= 0 ? text.indexOf('\0') : broken ? text.length() : -1;
        if (fault >= 0) {
            long line = 1
                    + text.chars()
                            .limit(fault)
                            .filter(character -> character == '\n')
                            .count();
            throw CatalogException.invalid("Line " + line + ": the file is not UTF-8 text. Save it as UTF-8.");
        }
        if (text.isBlank()) {
            throw CatalogException.invalid(
                    "The request body is empty. Send the file as the body, as curl --data-binary @FILE does.");
        }
        return text;
    }
}
