package dev.sluice.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.response.Response;
import java.nio.file.Path;

/** A staged commit file and the update that asks for it to be ratified. A test may edit {@code request} first. */
public record Proposal(ManagedTable table, ObjectNode request) {
    public ObjectNode commit() {
        return request.withObject("/updates/0/commit");
    }

    public long version() {
        return commit().get("version").asLong();
    }

    public String fileName() {
        return commit().get("file-name").asText();
    }

    public Path file() {
        return table.log().staged(fileName());
    }

    public Proposal withEtag(String etag) {
        request.withArrayProperty("requirements").add(Updates.assertEtag(etag));
        return this;
    }

    public Proposal withUniform(JsonNode uniform) {
        request.withObject("/updates/0").set("uniform", uniform);
        return this;
    }

    /** May be called again, to resend. */
    public Response send() {
        return table.send(this);
    }

    /** Publishes the file, without reporting that to the server. */
    public Proposal publish() {
        table.log().publish(version(), fileName());
        return this;
    }
}
