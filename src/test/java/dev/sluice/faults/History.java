package dev.sluice.faults;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Everything that the writers of one table sent and saw. Times are {@link System#nanoTime} of the one test process. */
final class History {
    /** The property that some commits set to a value of their own, so that a load shows whose metadata it has. */
    static final String MARK = "mark";

    /** One sending of a commit. {@code mark} is null unless it changes the metadata; the status is 0 without a reply. */
    record Attempt(long version, String file, String mark, int status) {
        boolean acknowledged() {
            return status == 200;
        }

        boolean refused() {
            return status >= 400 && status < 500;
        }
    }

    /** The table in the reply to a load or a commit. */
    record View(long askedAt, long answeredAt, long latest, String mark, List<Listed> unpublished) {}

    record Listed(long version, String file) {}

    final Queue<Attempt> attempts = new ConcurrentLinkedQueue<>();
    final Queue<View> views = new ConcurrentLinkedQueue<>();

    View saw(long askedAt, JsonNode table) {
        List<Listed> unpublished = new ArrayList<>();
        table.get("commits")
                .forEach(commit -> unpublished.add(new Listed(
                        commit.get("version").asLong(),
                        commit.get("file-name").asText().intern())));
        View view = new View(
                askedAt,
                System.nanoTime(),
                table.get("latest-table-version").asLong(),
                table.at("/metadata/properties/" + MARK).textValue(),
                unpublished);
        views.add(view);
        return view;
    }
}
