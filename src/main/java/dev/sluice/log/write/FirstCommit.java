package dev.sluice.log.write;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.kernel.KernelErrors;
import dev.sluice.log.kernel.StoreEngine;
import dev.sluice.log.kernel.StoreFileIo;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.model.Protocol;
import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import io.delta.kernel.DataWriteContext;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.commit.CatalogCommitter;
import io.delta.kernel.commit.CommitMetadata;
import io.delta.kernel.commit.CommitResponse;
import io.delta.kernel.commit.PublishMetadata;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.internal.json.JsonUtils;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.internal.files.ParsedPublishedDeltaData;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.StringType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Version 0 of a staged table. Making one checks the table's definition, and writes nothing. */
final class FirstCommit implements CatalogCommitter {
    private final ObjectStore store;
    private final Engine engine;
    private final TableState staged;
    private final TableMetadata wanted;
    private final Transaction transaction;
    private @Nullable CommitMetadata committed;

    FirstCommit(ObjectStore store, TableState staged, NewMetadata metadata) {
        this.store = store;
        this.engine = new StoreEngine(store);
        this.staged = staged;
        this.wanted = metadata.wanted();
        try {
            this.transaction = TableManager.buildCreateTableTransaction(
                            StoreFileIo.path(store.root()), metadata.schema(), "Sluice")
                    .withTableProperties(metadata.properties())
                    .withDataLayoutSpec(metadata.layout())
                    .withCommitter(this)
                    .build(engine);
        } catch (KernelException | IllegalArgumentException | UnsupportedOperationException e) {
            throw ErrorKind.INVALID_VALUE.error(
                    "The server cannot create this table: " + Text.quote(String.valueOf(e.getMessage())) + ".", e);
        }
    }

    /** Returns the definition with which to create the table. Each row is a JSON object. */
    TableDefinition write(List<String> rows) {
        try (CloseableIterable<Row> actions = rows.isEmpty()
                ? CloseableIterable.emptyIterable()
                : CloseableIterable.inMemoryIterable(writeFiles(rows))) {
            transaction.commit(engine, actions);
        } catch (IOException | RuntimeException e) {
            throw KernelErrors.explained(store.root(), e);
        }
        return definition(Objects.requireNonNull(committed));
    }

    @Override
    public CommitResponse commit(Engine engine, CloseableIterator<Row> actions, CommitMetadata commit) {
        Location file = TableLayout.publishedCommit(store.root(), 0);
        store.putIfAbsent(
                file, Content.of(String.join("", actions.map(this::line).toInMemoryList())));
        committed = commit;
        return new CommitResponse(ParsedPublishedDeltaData.forFileStatus(FileStatus.of(StoreFileIo.path(file))));
    }

    @Override
    public void publish(Engine engine, PublishMetadata commits) {
        throw new UnsupportedOperationException("Version 0 is never staged");
    }

    private CloseableIterator<Row> writeFiles(List<String> rows) throws IOException {
        Row state = transaction.getTransactionState(engine);
        var parsed = engine.getJsonHandler()
                .parseJson(
                        VectorUtils.buildColumnVector(rows, StringType.STRING),
                        transaction.getSchema(engine),
                        Optional.empty());
        var data = Transaction.transformLogicalData(
                engine,
                state,
                Utils.singletonCloseableIterator(new FilteredColumnarBatch(parsed, Optional.empty())),
                Map.of());
        DataWriteContext target = Transaction.getWriteContext(engine, state, Map.of());
        // The context's directory is URI-escaped, and the Parquet writer would use it without unescaping.
        var files = engine.getParquetHandler()
                .writeParquetFiles(StoreFileIo.path(store.root()), data, target.getStatisticsColumns());
        return Transaction.generateAppendActions(engine, state, files, target);
    }

    /** Kernel has no way to give a table a comment. */
    private String line(Row row) {
        ObjectNode action = Json.read(JsonUtils.rowToJson(row), ObjectNode.class);
        if (action.get("metaData") instanceof ObjectNode metaData && wanted.comment() != null) {
            metaData.put("description", wanted.comment());
        }
        return Json.write(action) + "\n";
    }

    /** The commit check takes the rest from the file. */
    private TableDefinition definition(CommitMetadata commit) {
        var logged = commit.getEffectiveProtocol();
        Protocol protocol = new Protocol(
                logged.getMinReaderVersion(),
                logged.getMinWriterVersion(),
                logged.getReaderFeatures(),
                logged.getWriterFeatures());
        return new TableDefinition(
                staged.name(),
                new TableMetadata(
                        wanted.columns(),
                        wanted.partitionColumns(),
                        wanted.comment(),
                        commit.getEffectiveMetadata().getConfiguration(),
                        protocol,
                        Map.of(),
                        Map.of()),
                commit.getCommitInfo().getInCommitTimestamp().orElseThrow(),
                null);
    }
}
