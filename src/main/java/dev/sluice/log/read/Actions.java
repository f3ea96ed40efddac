package dev.sluice.log.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import java.io.IOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The actions of one commit file, one in memory at a time. Fails with {@code NOT_FOUND} if the file is missing. */
public final class Actions implements Iterator<ObjectNode>, AutoCloseable {
    /** A file may hold any number of actions, so only the length of each string is limited. */
    public static final JsonFactory PARSERS = JsonFactory.builder()
            // Delta readers accept only UTF-8.
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxStringLength(32 << 20).build())
            .build();

    public static final ObjectReader TREES =
            Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Location file;
    private final JsonParser parser;
    private @Nullable ObjectNode next;

    public Actions(ObjectStore store, Location file) {
        this.file = file;
        try {
            parser = PARSERS.createParser(store.read(file));
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    /** A version in the published log of the table at the store's root. */
    public static Actions published(ObjectStore store, long version) {
        return new Actions(store, TableLayout.publishedCommit(store.root(), version));
    }

    @Override
    public boolean hasNext() {
        try {
            if (next == null && parser.nextToken() != null) {
                if (!(TREES.<JsonNode>readTree(parser) instanceof ObjectNode action)) {
                    throw CatalogException.invalid(
                            "The commit file " + Text.quote(file) + " holds something that is no action.");
                }
                next = action;
            }
            return next != null;
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    @Override
    public ObjectNode next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        ObjectNode action = Objects.requireNonNull(next);
        next = null;
        return action;
    }

    /** Closing the stream closes the file. */
    public Stream<ObjectNode> stream() {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED), false)
                .onClose(this::close);
    }

    /** Reads the first action and closes the file. Empty unless that is a {@code commitInfo}, as in every managed table. */
    public JsonNode commitInfo() {
        try (Actions actions = this) {
            JsonNode info = actions.hasNext() ? actions.next().get("commitInfo") : null;
            return info != null && info.isObject() ? info : Json.object();
        }
    }

    @Override
    public void close() {
        try {
            parser.close();
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    /** The {@link #commitInfo} of a file, or empty if the file is missing. A malformed file still fails. */
    public static Optional<JsonNode> commitInfoIfPresent(Supplier<Actions> file) {
        return CatalogException.unless(
                ErrorKind.NOT_FOUND::equals, () -> file.get().commitInfo());
    }

    /** The {@link #commitInfo} of a file, which is empty too if the file is missing or malformed. */
    public static JsonNode commitInfoIfReadable(Supplier<Actions> file) {
        return unlessUnreadable(() -> file.get().commitInfo(), Json.object());
    }

    /** Gives {@code otherwise} if a file is missing or malformed. An unreachable store still fails. */
    public static <T> T unlessUnreadable(Supplier<T> read, T otherwise) {
        return CatalogException.unless(ErrorKind::isRefusal, read).orElse(otherwise);
    }

    /** Makes a missing file a 400, because a 404 would say that the catalog has no such table. */
    public static <T> T requiringFiles(Supplier<T> read) {
        try {
            return read.get();
        } catch (CatalogException e) {
            throw e.kind() == ErrorKind.NOT_FOUND ? ErrorKind.INVALID_VALUE.error(e.getMessage(), e) : e;
        }
    }

    public static CatalogException failure(Location file, IOException cause) {
        if (cause instanceof JsonProcessingException malformed) {
            JsonLocation at = malformed.getLocation();
            return ErrorKind.INVALID_VALUE.error(
                    "The commit file " + Text.quote(file) + " cannot be read: it is cut short or is not JSON in UTF-8"
                            + (at == null ? "." : ", at line " + at.getLineNr() + "."),
                    cause);
        }
        return ErrorKind.UNAVAILABLE.error("Reading " + Text.quote(file) + " failed. Try again shortly.", cause);
    }
}
