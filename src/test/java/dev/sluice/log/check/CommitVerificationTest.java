package dev.sluice.log.check;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static dev.sluice.testing.Updates.removeProperties;
import static dev.sluice.testing.Updates.setProtocol;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Api;
import dev.sluice.testing.LocalLog;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class CommitVerificationTest {
    private TestSchema schema;
    private ManagedTable table;

    @BeforeEach
    void createTable() {
        schema = Api.local().newSchema();
        table = schema.managedTable("t");
    }

    @Test
    void aMissingFileIsRefused() throws IOException {
        Proposal proposal = table.propose();
        Files.delete(proposal.file());
        assertRefusedAndStillWritable(proposal, proposal.fileName(), "does not exist");
    }

    @Test
    void aCutFileIsRefusedWhicheverSizeTheRequestGives() throws IOException {
        Proposal proposal = table.propose();
        Files.write(proposal.file(), Arrays.copyOf(Files.readAllBytes(proposal.file()), 30));
        assertInvalid(proposal.send(), "size of 30 bytes");

        proposal.commit().put("file-size", 30);
        assertRefusedAndStillWritable(proposal, "cut short");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "[]", "{\"commitInfo\":{}}\n7", "not JSON"})
    void aFileThatHoldsNoActionsIsRefused(String content) throws IOException {
        assertRefusedAndStillWritable(holding(content.getBytes(StandardCharsets.UTF_8)), "commit file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\n\"commitInfo\":{}}", "{\"commitInfo\":{}\n}\n", "{\"commitInfo\":{}}{\"txn\":{}}\n"})
    void eachActionNeedsALineOfItsOwn(String content) throws IOException {
        assertRefusedAndStillWritable(holding(content.getBytes(StandardCharsets.UTF_8)), "on each line");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-32"})
    void aFileInAnotherEncodingIsRefused(String encoding) throws IOException {
        assertRefusedAndStillWritable(holding("{\"commitInfo\":{}}\n".getBytes(Charset.forName(encoding))), "UTF-8");
    }

    @Test
    void linesMayEndInAnyWay() throws IOException {
        String actions = Files.readString(table.propose().file()).strip()
                + "\r\n{\"txn\":{\"appId\":\"a\",\"version\":1},\"metaData\":null}";

        ok(holding(actions.getBytes(StandardCharsets.UTF_8)).send());
    }

    @Test
    void theFileMustKeepTheContractThoughTheRequestIsSilent() throws IOException {
        byte[] unsetsId = Files.readAllBytes(
                table.propose(removeProperties("io.unitycatalog.tableId")).file());
        byte[] downgrades =
                Files.readAllBytes(table.propose(setProtocol(object("min-reader-version", 1, "min-writer-version", 2)))
                        .file());

        assertInvalid(holding(unsetsId).send(), "commit file", "io.unitycatalog.tableId");
        assertRefusedAndStillWritable(holding(downgrades), "commit file", "catalogManaged");
    }

    @Test
    void aLinkedFileIsRefused(@TempDir Path elsewhere) throws IOException {
        Proposal proposal = table.propose();
        Files.createSymbolicLink(proposal.file(), Files.move(proposal.file(), elsewhere.resolve("commit.json")));
        assertRefusedAndStillWritable(proposal, "symbolic link");
    }

    @Test
    void aTimestampMustFollowThePreviousOneAndBeInMilliseconds() {
        long previous = table.commit().commit().get("timestamp").asLong();
        Proposal proposal = table.propose();
        proposal.commit().put("timestamp", previous);
        assertInvalid(proposal.send(), "must be after " + previous);

        proposal.commit().put("timestamp", previous * 1000);
        assertInvalid(proposal.send(), "milliseconds");
    }

    @Test
    void aWriterThatOverstatesItsTimestampLocksNobodyOut() {
        Proposal overstated = table.propose();
        long logged = overstated.commit().get("timestamp").asLong();
        overstated.commit().put("timestamp", logged + Duration.ofDays(365).toMillis());
        ok(overstated.send());

        Proposal next = table.propose();
        next.commit().put("timestamp", logged + 1);
        assertThat(ok(next.send()).get("latest-table-version").asLong()).isEqualTo(2);
    }

    @Test
    void aCreateNeedsVersionZero() {
        StagedTable staged = schema.stage("u");
        assertInvalid(schema.create(staged.request()), "00000000000000000000.json", "does not exist");
        assertThat(staged.create().latestVersion()).isZero();
        assertThat(new LocalLog(staged.location()).staged("any").getParent()).isDirectory();
    }

    /** A plain data commit, as far as its request says. */
    private Proposal holding(byte[] content) throws IOException {
        Proposal proposal = table.propose();
        Files.write(proposal.file(), content);
        proposal.commit().put("file-size", content.length);
        return proposal;
    }

    private void assertRefusedAndStillWritable(Proposal proposal, String... mentions) {
        assertInvalid(proposal.send(), mentions);
        assertThat(table.commit().version()).isEqualTo(1);
    }
}
