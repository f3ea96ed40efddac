package dev.sluice.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.faults.Client.Reply;
import dev.sluice.faults.History.Attempt;
import dev.sluice.faults.History.Listed;
import dev.sluice.faults.History.View;
import dev.sluice.testing.Json;
import dev.sluice.testing.Updates;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;

/**
 * Follows the protocol: stages a file, resends it until the answer is definite, and loads again after a conflict. Now and
 * then it changes the metadata, publishes, or proposes a commit that must be refused.
 */
final class Writer {
    private static final Duration MAX_OUTAGE = Duration.ofMinutes(2);
    private static final int COMMITS_IN_A_ROW = 20;

    private final Random random;
    private final Client client;
    private final boolean databaseGoesBack;

    Writer(List<String> urls, long seed) {
        this(urls, seed, false);
    }

    private Writer(List<String> urls, long seed, boolean databaseGoesBack) {
        random = new Random(seed);
        client = new Client(urls, random);
        this.databaseGoesBack = databaseGoesBack;
    }

    /** Such a writer can get a 400 for a sound commit: its version follows a forgotten one, or its table awaits recovery. */
    static Writer ofADatabaseThatGoesBack(List<String> urls, long seed) {
        return new Writer(urls, seed, true);
    }

    /** Returns how many commits were acknowledged. */
    int writeSome(List<Subject> subjects) throws InterruptedException {
        Subject subject = subjects.get(random.nextInt(subjects.size()));
        View view = load(subject);
        int acknowledged = 0;
        for (int turn = 0; turn < COMMITS_IN_A_ROW; turn++) {
            String mark = random.nextInt(5) == 0 ? Long.toHexString(random.nextLong()) : null;
            ObjectNode request = subject.stage(view.latest() + 1, mark);
            switch (random.nextInt(50)) {
                case 0 -> request.withArrayProperty("requirements").add(Updates.assertEtag("stale"));
                case 1 -> misstateSize(request);
                case 2, 3 -> request.withArrayProperty("updates").add(Updates.backfilled(publish(subject, view)));
                default -> {}
            }
            Optional<View> after = commit(subject, request, mark);
            acknowledged += after.isPresent() ? 1 : 0;
            view = after.isPresent() && random.nextInt(10) > 0 ? after.get() : load(subject);
        }
        return acknowledged;
    }

    /** A recovered version has no record. A file of the wrong size for it cannot be told from a damaged resend. */
    private void misstateSize(ObjectNode request) {
        if (!databaseGoesBack) {
            request.withObject("/updates/0/commit").put("file-size", 1);
        }
    }

    View load(Subject subject) throws InterruptedException {
        Reply reply = untilDefinite(subject, null, each -> {});
        assertThat(reply.status())
                .as("An outage must not pass for a refusal: %s", reply)
                .isEqualTo(200);
        return subject.history().saw(reply.askedAt(), Json.parse(reply.body()));
    }

    /** Empty if the commit was refused. */
    Optional<View> commit(Subject subject, ObjectNode request, String mark) throws InterruptedException {
        Reply reply = propose(subject, request, mark);
        if (reply.status() == 200) {
            return Optional.of(subject.history().saw(reply.askedAt(), Json.parse(reply.body())));
        }
        boolean wrongSize = request.at("/updates/0/commit/file-size").asLong() == 1;
        assertThat(reply.status())
                .as("%s", reply)
                .isIn(wrongSize || databaseGoesBack ? List.of(400, 409) : List.of(409));
        return Optional.empty();
    }

    /** Returns the first definite reply. */
    Reply propose(Subject subject, ObjectNode request, String mark) throws InterruptedException {
        JsonNode commit = request.at("/updates/0/commit");
        long version = commit.get("version").asLong();
        String file = commit.get("file-name").asText().intern();
        return untilDefinite(subject, request, each -> {
            subject.history().attempts.add(new Attempt(version, file, mark, each.status()));
            if (each.status() >= 500) {
                assertThat(each.body()).contains("CommitStateUnknownException");
            }
        });
    }

    private Reply untilDefinite(Subject subject, JsonNode body, Consumer<Reply> record) throws InterruptedException {
        long deadline = System.nanoTime() + MAX_OUTAGE.toNanos();
        while (true) {
            Reply reply = client.send(subject.table().path(), body);
            record.accept(reply);
            if (reply.status() != 0 && reply.status() != 429 && reply.status() < 500) {
                return reply;
            }
            assertThat(System.nanoTime())
                    .as("The cluster did not recover: %s", reply)
                    .isLessThan(deadline);
            Thread.sleep(10 + random.nextInt(90));
        }
    }

    private static long publish(Subject subject, View view) {
        for (int index = view.unpublished().size() - 1; index >= 0; index--) {
            Listed commit = view.unpublished().get(index);
            subject.table().log().publish(commit.version(), commit.file());
        }
        return view.latest();
    }
}
