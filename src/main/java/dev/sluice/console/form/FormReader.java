package dev.sluice.console.form;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;
import io.netty.handler.codec.http.QueryStringDecoder;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Reads a form. Quarkus's own reader has one limit on a field's size for all routes, which a hook file would not fit. */
@Provider
@Consumes(MediaType.APPLICATION_FORM_URLENCODED)
public final class FormReader implements MessageBodyReader<Form> {
    private static final int MAX_BYTES = 1 << 20;

    @Override
    public boolean isReadable(Class<?> type, Type genericType, Annotation[] annotations, MediaType mediaType) {
        return type == Form.class;
    }

    @Override
    public Form readFrom(
            Class<Form> type,
            Type genericType,
            Annotation[] annotations,
            MediaType mediaType,
            MultivaluedMap<String, String> headers,
            InputStream body)
            throws IOException {
        byte[] bytes = body.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw ErrorKind.TOO_LARGE.error("The form is over the limit of 1 MiB.");
        }
        try {
            Form form = new Form(new QueryStringDecoder(new String(bytes, StandardCharsets.UTF_8), false).parameters());
            if (!form.values().values().stream().flatMap(List::stream).allMatch(Text::isStorable)) {
                throw CatalogException.invalid("The form holds a NUL character.");
            }
            return form;
        } catch (IllegalArgumentException e) {
            throw ErrorKind.MALFORMED_REQUEST.error("The form is not URL-encoded.", e);
        }
    }
}
