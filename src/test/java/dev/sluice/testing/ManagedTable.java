package dev.sluice.testing;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.response.Response;
import java.util.ArrayList;
import java.util.List;

/**
 * A managed table with a correct writer: each commit is a real staged file that says what its request says, with a
 * rising timestamp and its true size. Threads may share one, to race for a version.
 */
public final class ManagedTable extends TestTable {
    private final String id;
    private final String location;
    private final History history;

    /** What the writer knows to be ratified. */
    private static final class History {
        long version;
        long timestamp;
        LoggedMetadata metadata;
    }

    ManagedTable(TestSchema schema, StagedTable staged) {
        this(schema, staged.request().get("name").asText(), staged.id(), staged.location(), new History());
        history.timestamp = staged.timestamp();
        history.metadata = new LoggedMetadata(staged.request().deepCopy());
    }

    private ManagedTable(TestSchema schema, String name, String id, String location, History history) {
        super(schema, name);
        this.id = id;
        this.location = location;
        this.history = history;
    }

    @Override
    public ManagedTable via(Api api) {
        return new ManagedTable(schema().via(api), name(), id, location, history);
    }

    /** The same writer, for use after a rename. */
    public ManagedTable named(String name) {
        return new ManagedTable(schema(), name, id, location, history);
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public String location() {
        return location;
    }

    public LocalLog log() {
        return new LocalLog(location);
    }

    /** The protocol in force, with these writer features added. */
    public ObjectNode protocolWith(String... writerFeatures) {
        synchronized (history) {
            ObjectNode protocol = history.metadata.table().get("protocol").deepCopy();
            protocol.withArrayProperty("writer-features").addAll(array((Object[]) writerFeatures));
            return protocol;
        }
    }

    /** Commits the next version with these updates, and fails unless it is accepted. */
    public Proposal commit(JsonNode... updates) {
        Proposal proposal = propose(updates);
        ok(proposal.send());
        return proposal;
    }

    /** Stages the next version with these updates, and sends nothing yet. */
    public Proposal propose(JsonNode... updates) {
        return propose(object(), List.of(), updates);
    }

    /** Also puts these fields in the file's {@code commitInfo}, and these log actions, such as {@code add}, after it. */
    public Proposal propose(ObjectNode commitInfo, List<JsonNode> logActions, JsonNode... updates) {
        synchronized (history) {
            return stage(history.version + 1, commitInfo, logActions, updates);
        }
    }

    public Proposal proposeVersion(long version, JsonNode... updates) {
        synchronized (history) {
            return stage(version, object(), List.of(), updates);
        }
    }

    private Proposal stage(long version, ObjectNode commitInfo, List<JsonNode> logActions, JsonNode... updates) {
        ObjectNode request = updateRequest(updates);
        List<JsonNode> actions = new ArrayList<>(history.metadata.actionsFor(request.get("updates")));
        actions.addAll(logActions);
        long timestamp = Math.max(System.currentTimeMillis(), history.timestamp + 1);
        ObjectNode commit = log().stage(version, timestamp, commitInfo, actions);
        request.withArrayProperty("updates").insert(0, Updates.addCommit(commit));
        return new Proposal(this, request);
    }

    Response send(Proposal proposal) {
        Response reply = send(proposal.request());
        synchronized (history) {
            if (reply.statusCode() == 200 && proposal.version() > history.version) {
                history.version = proposal.version();
                history.timestamp = proposal.commit().get("timestamp").asLong();
                history.metadata = history.metadata.after(proposal.request().get("updates"));
            }
        }
        return reply;
    }
}
