package dev.sluice.log.kernel;

import static dev.sluice.testing.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.log.read.SnapshotActions;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.local.LocalDisk;
import io.delta.kernel.exceptions.KernelException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KernelErrorsTest {
    private static final Location TABLE = Location.parse("/lake/orders");

    @Test
    void anUnknownFailureIsTheServersAndKeepsItsCause() {
        RuntimeException bug = new NullPointerException("private detail");

        assertThat(KernelErrors.explained(TABLE, bug)).hasCause(bug).hasMessageNotContaining("private detail");
        assertThat(KernelErrors.explained(TABLE, bug).kind()).isEqualTo(ErrorKind.INTERNAL);
        assertThat(KernelErrors.explained(TABLE, new KernelException(new OutOfMemoryError()))
                        .kind())
                .isEqualTo(ErrorKind.INTERNAL);
    }

    @Test
    void aFailingDiskIsAnOutage() {
        assertThat(KernelErrors.explained(TABLE, new UncheckedIOException(new IOException("Input/output error")))
                        .kind())
                .isEqualTo(ErrorKind.UNAVAILABLE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            json               | {"metaData": cut sh
            json               | {"commitInfo": {}}
            json               | {"protocol": {"minReaderVersion": 1, "minWriterVersion": 2}}
            json               | {"protocol": {"minReaderVersion": "one", "minWriterVersion": 2}}
            json               | {"protocol": {"minReaderVersion": 1}}
            json               | {"metaData": {"id": "a"}}
            checkpoint.parquet | This is no Parquet file at all.
            checkpoint.parquet | PAR1
            """)
    void aDamagedLogIsNoFaultOfTheServer(String suffix, String content, @TempDir Path folder) {
        Location table = Location.parse(folder.toString());
        ObjectStore store = new LocalDisk().open(table);
        store.put(table.child("_delta_log/00000000000000000000.json"), Content.of("{}"));
        store.put(table.child("_delta_log/00000000000000000000." + suffix), Content.of(content));

        assertFails(ErrorKind.INVALID_VALUE, () -> SnapshotActions.ofPlainLog(store, table, 0));
    }
}
