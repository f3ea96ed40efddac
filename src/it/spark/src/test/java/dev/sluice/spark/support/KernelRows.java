package dev.sluice.spark.support;

import static java.util.stream.Collectors.joining;

import io.delta.kernel.Scan;
import io.delta.kernel.Snapshot;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.data.ScanStateRow;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Converts between Kernel's batches and the text that tests are written in. */
public final class KernelRows {
    private KernelRows() {}

    static CloseableIterator<FilteredColumnarBatch> parse(Engine engine, StructType schema, List<String> jsonRows) {
        ColumnarBatch batch = engine.getJsonHandler()
                .parseJson(VectorUtils.buildColumnVector(jsonRows, StringType.STRING), schema, Optional.empty());
        return Utils.singletonCloseableIterator(new FilteredColumnarBatch(batch, Optional.empty()));
    }

    /** Every row of a snapshot of int, long and string columns, in the form of {@link Spark#rows}. */
    public static List<String> read(Engine engine, Snapshot snapshot) throws IOException {
        Scan scan = snapshot.getScanBuilder().build();
        Row state = scan.getScanState(engine);
        List<String> rows = new ArrayList<>();
        for (Row file : rowsOf(scan.getScanFiles(engine))) {
            var physical = engine.getParquetHandler()
                    .readParquetFiles(
                            Utils.singletonCloseableIterator(InternalScanFileUtils.getAddFileStatus(file)),
                            ScanStateRow.getPhysicalDataReadSchema(state),
                            Optional.empty())
                    .map(FileReadResult::getData);
            rowsOf(Scan.transformPhysicalData(engine, state, file, physical)).forEach(row -> rows.add(text(row)));
        }
        return rows;
    }

    private static List<Row> rowsOf(CloseableIterator<FilteredColumnarBatch> batches) {
        return batches.toInMemoryList().stream()
                .flatMap(batch -> batch.getRows().toInMemoryList().stream())
                .toList();
    }

    private static String text(Row row) {
        return IntStream.range(0, row.getSchema().length())
                .mapToObj(column -> text(row, column))
                .collect(joining("|"));
    }

    private static String text(Row row, int column) {
        var type = row.getSchema().at(column).getDataType();
        if (row.isNullAt(column)) {
            return "null";
        } else if (type instanceof IntegerType) {
            return Integer.toString(row.getInt(column));
        } else if (type instanceof LongType) {
            return Long.toString(row.getLong(column));
        }
        return row.getString(column);
    }
}
