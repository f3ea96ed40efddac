package dev.sluice.log.check;

import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.Api;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;

class LargeCommitIT {
    private static final long GIGABYTE = 1_000_000_000;
    private static final String AFTER_PATH = ".parquet\",\"partitionValues\":{},\"size\":1,\"modificationTime\":1,"
            + "\"dataChange\":true,\"stats\":\"{\\\"numRecords\\\":1,\\\"minValues\\\":{\\\"region\\\":\\\""
            + "x".repeat(200) + "\\\"}}\"}}\n";

    @Test
    void aCommitFileOfAGigabyteIsCheckedInASmallHeap() throws IOException {
        try (TestDatabase database = TestDatabase.start();
                ServerProcess server = new ServerProcess()
                        .database(database)
                        .env("SLUICE_COMMITS_PUBLISH_DELAY", "PT1H")
                        .jvmOptions("-Xmx256m", "-XX:TieredStopAtLevel=4")) {
            ManagedTable table = Api.at(server.start().url()).newSchema().managedTable("t");
            Proposal proposal = table.propose();
            try (Writer file = Files.newBufferedWriter(proposal.file(), StandardOpenOption.APPEND)) {
                for (long written = 0; written < GIGABYTE; ) {
                    String add = "{\"add\":{\"path\":\"part-" + written + AFTER_PATH;
                    file.write(add);
                    written += add.length();
                }
            }
            proposal.commit().put("file-size", Files.size(proposal.file()));

            assertThat(ok(proposal.send()).get("latest-table-version").asLong()).isOne();
            assertThat(server.output()).doesNotContain("OutOfMemoryError");
        }
    }
}
