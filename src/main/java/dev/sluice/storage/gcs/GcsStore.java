package dev.sluice.storage.gcs;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.api.client.http.HttpResponseException;
import dev.sluice.model.Location;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.cloud.Deletions;
import dev.sluice.storage.cloud.Keys;
import dev.sluice.storage.cloud.StoreFailures;
import dev.sluice.storage.cloud.StoreStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A folder in a bucket. */
record GcsStore(Location root, JsonApi api) implements ObjectStore {
    private static final int NOT_FOUND = 404;
    private static final int PRECONDITION_FAILED = 412;
    private static final int RANGE_NOT_SATISFIABLE = 416;

    private interface Call<T> {
        T make() throws IOException;
    }

    @Override
    public Optional<Entry> stat(Location file) {
        return unlessAbsent(
                file, () -> entry(file, JsonApi.json(api.get(file.key(), Map.of("fields", "size,updated"), 0))));
    }

    @Override
    public InputStream read(Location file, long offset) {
        return unlessAbsent(file, () -> download(file, offset)).orElseThrow(() -> StoreFailures.noFile(file));
    }

    @Override
    public boolean putIfAbsent(Location file, Content content) {
        return call(file, () -> {
            try {
                api.upload(Map.of("uploadType", "media", "name", file.key(), "ifGenerationMatch", "0"), content);
                return true;
            } catch (HttpResponseException e) {
                if (e.getStatusCode() == PRECONDITION_FAILED) {
                    return false;
                }
                throw e;
            }
        });
    }

    @Override
    public void put(Location file, Content content) {
        call(file, () -> {
            api.upload(Map.of("uploadType", "media", "name", file.key()), content);
            return true;
        });
    }

    @Override
    public Stream<Entry> list(Location folder, String afterName) {
        // The offset is inclusive.
        return files(folder, Map.of("delimiter", "/", "startOffset", Keys.prefixOf(folder) + afterName))
                .filter(file -> !file.location().fileName().equals(afterName));
    }

    @Override
    public Stream<Entry> walk(Location folder) {
        return files(folder, Map.of());
    }

    @Override
    public Stream<Location> folders(Location folder) {
        return listed(folder, Map.of("delimiter", "/"), "prefixes")
                .flatMap(prefix -> Keys.folder(folder, prefix.asText()).stream());
    }

    @Override
    public void delete(Location file) {
        deleteKey(file, file.key());
    }

    @Override
    public void deleteFolder(Location folder) {
        deleteKeys(folder, key -> true);
    }

    @Override
    public void deleteFilesExcept(Location folder, Location kept) {
        deleteKeys(folder, key -> !key.equals(kept.key()));
    }

    /** Deletes by raw key, so that folder markers and keys that are not valid paths are deleted too. */
    private void deleteKeys(Location folder, Predicate<String> keys) {
        Deletions.inParallel(
                listed(folder, Map.of(), "items").map(GcsStore::keyOf).filter(keys), key -> deleteKey(folder, key));
    }

    private void deleteKey(Location within, String key) {
        unlessAbsent(within, () -> {
            api.delete(key);
            return true;
        });
    }

    private InputStream download(Location file, long offset) throws IOException {
        try {
            InputStream bytes =
                    api.get(file.key(), Map.of("alt", "media"), offset).getContent();
            return new StoreStream(file, Objects.requireNonNullElseGet(bytes, InputStream::nullInputStream));
        } catch (HttpResponseException e) {
            if (e.getStatusCode() == RANGE_NOT_SATISFIABLE) {
                return InputStream.nullInputStream();
            }
            throw e;
        }
    }

    private Stream<Entry> files(Location folder, Map<String, String> query) {
        return listed(folder, query, "items")
                .flatMap(item -> Keys.file(folder, keyOf(item)).map(file -> entry(file, item)).stream());
    }

    private Stream<JsonNode> listed(Location folder, Map<String, String> query, String field) {
        return Stream.iterate(
                        page(folder, query, ""),
                        Objects::nonNull,
                        last -> last.hasNonNull("nextPageToken")
                                ? page(folder, query, last.get("nextPageToken").asText())
                                : null)
                .flatMap(page -> page.path(field).valueStream());
    }

    private JsonNode page(Location folder, Map<String, String> query, String token) {
        Map<String, String> parameters = new HashMap<>(query);
        parameters.put("prefix", Keys.prefixOf(folder));
        parameters.put("fields", "items(name,size,updated),prefixes,nextPageToken");
        parameters.put("pageToken", token);
        parameters.values().removeIf(String::isEmpty);
        return call(folder, () -> api.list(parameters));
    }

    /** A missing bucket is a 404 too. Unless the reply names the object, a listing shows that the bucket is there. */
    private <T> Optional<T> unlessAbsent(Location file, Call<T> call) {
        return call(file, () -> {
            try {
                return Optional.of(call.make());
            } catch (HttpResponseException e) {
                if (e.getStatusCode() != NOT_FOUND) {
                    throw e;
                }
                if (!String.valueOf(e.getContent()).contains("No such object")) {
                    page(root, Map.of("maxResults", "1"), "");
                }
                return Optional.empty();
            }
        });
    }

    private <T> T call(Location location, Call<T> call) {
        requireInside(location);
        try {
            return call.make();
        } catch (IOException e) {
            throw GcsFailures.unavailable(location, e);
        }
    }

    private static String keyOf(JsonNode object) {
        return object.required("name").asText();
    }

    private static Entry entry(Location file, JsonNode object) {
        return new Entry(
                file,
                object.path("size").asLong(),
                Instant.parse(object.required("updated").asText()).toEpochMilli());
    }
}
