package dev.sluice.testing;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.LogActions.commitInfo;
import static dev.sluice.testing.LogActions.lines;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;

/** The {@code _delta_log} of a table on the local disk. */
public final class LocalLog {
    private final Path folder;

    public LocalLog(String tableLocation) {
        folder = Path.of(URI.create(tableLocation)).resolve("_delta_log");
    }

    public Path published(long version) {
        return folder.resolve("%020d.json".formatted(version));
    }

    public Path staged(String fileName) {
        return folder.resolve("_staged_commits").resolve(fileName);
    }

    /** Puts exactly these actions at a version, whole or not at all, since the server may be looking. */
    public void write(long version, JsonNode first, JsonNode... rest) throws IOException {
        Files.createDirectories(folder);
        Path draft = Files.writeString(folder.resolveSibling("draft"), lines(first, List.of(rest)));
        Files.move(draft, published(version), StandardCopyOption.ATOMIC_MOVE);
    }

    void writeVersionZero(long timestamp, List<JsonNode> actions) {
        save(published(0), lines(commitInfo(timestamp, object("operation", "CREATE TABLE")), actions));
    }

    /** Returns the {@code commit} of an {@code add-commit} that proposes the new file. */
    public ObjectNode stage(long version, long timestamp, ObjectNode commitInfo, List<JsonNode> actions) {
        String name = "%020d.%s.json".formatted(version, UUID.randomUUID());
        Path file = staged(name);
        save(file, lines(commitInfo(timestamp, commitInfo), actions));
        return object("version", version, "timestamp", timestamp, "file-name", name)
                .put("file-size", file.toFile().length())
                .put("file-modification-timestamp", file.toFile().lastModified());
    }

    /** Copies a staged file to its version, whole or not at all, unless somebody else already has. */
    public void publish(long version, String fileName) {
        try {
            Path copy = Files.copy(staged(fileName), staged("." + UUID.randomUUID()));
            try {
                Files.createLink(published(version), copy);
            } catch (FileAlreadyExistsException e) {
                if (Files.mismatch(published(version), copy) >= 0) {
                    throw new AssertionError("Version " + version + " was published with other content", e);
                }
            } finally {
                Files.delete(copy);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void save(Path file, String content) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
