package dev.sluice.http;

import static dev.sluice.testing.Refusals.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.model.ErrorKind;
import dev.sluice.rest.JsonBodyReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.junit.jupiter.api.Test;

class ClientBodyTest {
    @Test
    void aBodyThatBreaksOffIsARefusal() throws IOException {
        InputStream hungUp = InputStream.nullInputStream();
        hungUp.close();
        InputStream body = new SequenceInputStream(new ByteArrayInputStream("{\"name\":".getBytes(UTF_8)), hungUp);

        assertFails(ErrorKind.MALFORMED_REQUEST, () -> JsonBodyReader.read(new ClientBody(body), null))
                .hasMessageContaining("did not arrive whole");
    }
}
