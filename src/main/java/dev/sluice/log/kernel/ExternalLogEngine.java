package dev.sluice.log.kernel;

import dev.sluice.storage.ObjectStore;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.defaults.engine.DefaultJsonHandler;
import io.delta.kernel.defaults.internal.data.DefaultColumnarBatch;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Tolerates an incomplete {@code metaData} that a later one replaces. Delta Live Tables writes version 0 without a
 * schema, and Kernel parses that file to find the protocol. Kernel still refuses a latest {@code metaData} that is
 * incomplete.
 */
public final class ExternalLogEngine extends StoreEngine {
    private final JsonHandler json;

    public ExternalLogEngine(ObjectStore store) {
        super(store);
        json = new DefaultJsonHandler(new StoreFileIo(store)) {
            @Override
            public CloseableIterator<ColumnarBatch> readJsonFiles(
                    CloseableIterator<FileStatus> files, StructType actions, Optional<Predicate> filter)
                    throws IOException {
                return super.readJsonFiles(files, withOptionalMetadataFields(actions), filter)
                        .map(batch -> withSchema(batch, actions));
            }
        };
    }

    @Override
    public JsonHandler getJsonHandler() {
        return json;
    }

    private static StructType withOptionalMetadataFields(StructType actions) {
        return new StructType(actions.fields().stream()
                .map(action -> action.getName().equals("metaData") && action.getDataType() instanceof StructType struct
                        ? new StructField(action.getName(), nullable(struct), true)
                        : action)
                .toList());
    }

    private static StructType nullable(StructType struct) {
        return new StructType(struct.fields().stream()
                .map(field -> new StructField(field.getName(), field.getDataType(), true))
                .toList());
    }

    /** Kernel asserts that a batch has the schema that it asked for. */
    private static ColumnarBatch withSchema(ColumnarBatch batch, StructType schema) {
        return new DefaultColumnarBatch(
                batch.getSize(),
                schema,
                IntStream.range(0, schema.length())
                        .mapToObj(batch::getColumnVector)
                        .toArray(ColumnVector[]::new));
    }
}
