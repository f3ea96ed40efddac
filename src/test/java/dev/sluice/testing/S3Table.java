package dev.sluice.testing;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.Location;
import io.restassured.response.Response;
import java.util.List;
import java.util.UUID;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A managed table on MinIO, and one writer of it who holds nothing but the credential of the staging reply. */
public final class S3Table extends TestTable implements AutoCloseable {
    private final S3Client s3;
    private final String id;
    private final Location location;
    private long timestamp;

    /** A staged commit file, and the {@code commit} of the {@code add-commit} that proposes it. */
    public record Staged(ObjectNode commit, String content) {
        public long version() {
            return commit.get("version").asLong();
        }
    }

    /** Creates the table at version 0. */
    public S3Table(TestSchema schema, String name) {
        super(schema, name);
        StagedTable staged = schema.stage(name);
        s3 = Minio.shared().client(staged.reply());
        id = staged.id();
        location = Location.parse(staged.location());
        timestamp = staged.timestamp();
        put(publishedName(0), lines(new LoggedMetadata(staged.request()).initialActions()));
        ok(schema.create(staged.request()));
    }

    /** A schema in a new catalog that has this storage root. */
    public static TestSchema schemaAt(Api api, String storageRoot) {
        return api.newSchema(ok(api.createCatalogAt(storageRoot)).get("name").asText(), "sales");
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public String location() {
        return location.toString();
    }

    public Staged stage(long version) {
        timestamp = Math.max(timestamp + 1, System.currentTimeMillis());
        String name = "%020d.%s.json".formatted(version, UUID.randomUUID());
        String content = lines(List.of());
        put("_delta_log/_staged_commits/" + name, content);
        return new Staged(
                object("version", version, "timestamp", timestamp, "file-name", name, "file-size", content.length())
                        .put("file-modification-timestamp", timestamp),
                content);
    }

    public Response propose(Staged staged) {
        return update(Updates.addCommit(staged.commit()));
    }

    public Staged commit(long version) {
        Staged staged = stage(version);
        ok(propose(staged));
        return staged;
    }

    /** Puts the file at its version unless somebody else already has. */
    public void publish(Staged staged) {
        try {
            s3.putObject(
                    request -> request.bucket(location.bucket())
                            .key(key(publishedName(staged.version())))
                            .ifNoneMatch("*")
                            .overrideConfiguration(options -> options.putHeader("Connection", "close")),
                    RequestBody.fromString(staged.content()));
        } catch (S3Exception e) {
            assertThat(e.statusCode()).isEqualTo(412);
        }
    }

    public String published(long version) {
        return s3.getObjectAsBytes(request -> request.bucket(location.bucket()).key(key(publishedName(version))))
                .asUtf8String();
    }

    public void put(String relativePath, String content) {
        s3.putObject(
                request -> request.bucket(location.bucket()).key(key(relativePath)), RequestBody.fromString(content));
    }

    @Override
    public void close() {
        s3.close();
    }

    private String key(String relativePath) {
        return location.child(relativePath).key();
    }

    private static String publishedName(long version) {
        return "_delta_log/%020d.json".formatted(version);
    }

    private String lines(List<JsonNode> actions) {
        return LogActions.lines(LogActions.commitInfo(timestamp, object()), actions);
    }
}
