package dev.sluice.launch;

import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertRefused;
import static dev.sluice.testing.Updates.setProperties;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.postgres.embedded.DatabaseControl;
import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.Race;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestSchema;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** {@code kill -9} in the middle of a stream of commits. */
class CrashRecoveryIT {
    private static final int WRITERS = 4;
    private static final int COMMITS_BEFORE_THE_CRASH = 10;

    @AutoClose
    private final ServerProcess server = new ServerProcess().env("SLUICE_LIMITS_UNPUBLISHED_COMMITS", "100000");

    @Test
    void acknowledgedCommitsOutliveTheServerAndThenItsDatabaseToo() {
        TestSchema schema = Api.at(server.start().url()).newSchema();
        crashWhileCommitting(schema, "server", server::kill);

        ProcessHandle postmaster = postmaster();
        crashWhileCommitting(schema, "both", () -> {
            List<ProcessHandle> backends = postmaster.descendants().toList();
            server.kill();
            postmaster.destroyForcibly();
            backends.forEach(ProcessHandle::destroyForcibly);
        });
        assertThat(server.dataDir().resolve("postgres/postgres.log")).content().contains("automatic recovery");
    }

    private void crashWhileCommitting(TestSchema schema, String prefix, Runnable crash) {
        List<Writer> writers = IntStream.range(0, WRITERS)
                .mapToObj(number -> new Writer(schema.managedTable(prefix + number)))
                .toList();
        Race.run(WRITERS + 1, runner -> {
            if (runner < WRITERS) {
                writers.get(runner).commitUntilCutOff();
            } else {
                try {
                    await().atMost(Duration.ofMinutes(1))
                            .until(() -> writers.stream()
                                    .allMatch(writer -> writer.acknowledged.size() >= COMMITS_BEFORE_THE_CRASH));
                } finally {
                    crash.run();
                }
            }
            return runner;
        });
        server.start();
        writers.forEach(Writer::assertNothingWasLost);
    }

    private ProcessHandle postmaster() {
        ProcessHandle postmaster = DatabaseControl.postmaster(server.dataDir().resolve("postgres/data"));
        assertThat(postmaster.info().command().orElseThrow())
                .startsWith(server.dataDir().toString());
        return postmaster;
    }

    private static final class Writer {
        private final ManagedTable table;
        private final List<Proposal> acknowledged = new CopyOnWriteArrayList<>();
        private Proposal unanswered;

        Writer(ManagedTable table) {
            this.table = table;
        }

        void commitUntilCutOff() {
            while (true) {
                unanswered = table.propose(setProperties("version", Integer.toString(acknowledged.size() + 1)));
                try {
                    ok(unanswered.send());
                } catch (Exception e) {
                    // rest-assured throws checked exceptions that it does not declare.
                    assertThat(e).isInstanceOf(IOException.class);
                    return;
                }
                acknowledged.add(unanswered);
            }
        }

        void assertNothingWasLost() {
            long latest = table.latestVersion();
            assertThat(latest).isBetween((long) acknowledged.size(), acknowledged.size() + 1L);
            assertThat(table.property("version")).isEqualTo(Long.toString(latest));

            // Only the very file that was ratified for a version is taken for a resend.
            acknowledged.forEach(commit -> ok(commit.send()));
            assertRefused(table.proposeVersion(acknowledged.size()).send(), 409, "CommitVersionConflictException");

            ok(unanswered.send());
            assertThat(table.commit().version()).isEqualTo(unanswered.version() + 1);
        }
    }
}
