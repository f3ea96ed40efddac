package dev.sluice.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.export.source.Source;
import dev.sluice.storage.ObjectStore;
import dev.sluice.testing.Api;
import dev.sluice.testing.CapturedLog;
import dev.sluice.testing.ManagedTable;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.annotation.Priority;
import jakarta.decorator.Decorator;
import jakarta.decorator.Delegate;
import jakarta.inject.Inject;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import org.junit.jupiter.api.Test;

@QuarkusTest
class UnexpectedFailureTest {
    private static final Set<String> TABLES_TO_FAIL = ConcurrentHashMap.newKeySet();

    @Decorator
    @Priority(0)
    abstract static class FailingOnce implements Exporter {
        @Inject
        @Delegate
        Exporter exporter;

        @Override
        public void catchUp(Source source, ObjectStore target, Progress progress) {
            if (TABLES_TO_FAIL.remove(progress.export().tableId().toString())) {
                throw new IllegalStateException("a bug");
            }
            exporter.catchUp(source, target, progress);
        }

        @Override
        public boolean requestCheck(Export export) {
            return exporter.requestCheck(export);
        }
    }

    @Test
    void anExportLogsTheStackTraceAndTriesAgain() {
        ManagedTable table = Api.local().newSchema().managedTable("t");
        TABLES_TO_FAIL.add(table.id());

        try (CapturedLog log = new CapturedLog(ExportHandler.class.getName(), Level.WARNING, "%s %e")) {
            TestExport.beside(table).current();

            assertThat(log.lines())
                    .anySatisfy(line -> assertThat(line).contains(table.id(), "a bug", "FailingOnce.catchUp"));
        }
    }
}
