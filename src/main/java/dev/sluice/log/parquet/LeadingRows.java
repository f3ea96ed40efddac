package dev.sluice.log.parquet;

import dev.sluice.log.read.DataFile;
import dev.sluice.model.CatalogException;
import dev.sluice.storage.ObjectStore;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.defaults.internal.parquet.ParquetFileReader.BatchReadSupport;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport.ReadContext;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.internal.filter2.columnindex.RowRanges;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a data file, each as a batch of its own. Kernel's own reader holds a whole row group, which can be larger
 * than the heap. This one reads only the pages that those rows are in, if the file has a page index.
 */
public final class LeadingRows implements CloseableIterator<ColumnarBatch> {
    private static final int TAIL_BYTES = 128 << 10;
    private static final long MAX_BYTES = 32 << 20;

    /** A generous guess at what a value takes in the heap, besides its bytes. */
    private static final int BYTES_PER_VALUE = 16;

    private final ParquetFileReader reader;
    private final FileMetaData footer;
    private final BatchReadSupport batches;
    private final ReadContext request;
    private final LongConsumer reserve;
    private final long wanted;
    private long index;
    private long endOfRowGroup;
    private int nextRowGroup;
    private @Nullable RecordReader<Object> records;

    /** {@code reserve} is told the bytes that are about to be read, and may wait. */
    public LeadingRows(ObjectStore store, DataFile file, StructType columns, long maxRows, LongConsumer reserve)
            throws IOException {
        this.reader = new ParquetInput(store, file, TAIL_BYTES).open();
        this.footer = reader.getFileMetaData();
        this.batches = new BatchReadSupport(1, columns);
        this.request = batches.init(new InitContext(TargetFile.configuration(), Map.of(), footer.getSchema()));
        this.reserve = reserve;
        this.wanted = Math.min(maxRows, reader.getRecordCount());
        reader.setRequestedSchema(request.getRequestedSchema());
    }

    @Override
    public boolean hasNext() {
        return index < wanted;
    }

    @Override
    public ColumnarBatch next() {
        try {
            while (index == endOfRowGroup) {
                open(nextRowGroup++);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Objects.requireNonNull(records).read();
        batches.finalizeCurrentRow(index++);
        return batches.getDataAsColumnarBatch(1);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    private void open(int number) throws IOException {
        BlockMetaData rowGroup = reader.getRowGroups().get(number);
        long rows = Math.min(rowGroup.getRowCount(), wanted - index);
        if (rows == 0) {
            return;
        }
        MessageType schema = request.getRequestedSchema();
        List<ColumnChunkMetaData> chunks = rowGroup.getColumns().stream()
                .filter(chunk -> schema.containsPath(chunk.getPath().toArray()))
                .toList();
        boolean indexed =
                !chunks.isEmpty() && chunks.stream().allMatch(chunk -> chunk.getOffsetIndexReference() != null);
        double bytes = 0;
        for (ColumnChunkMetaData chunk : chunks) {
            bytes += memoryFor(
                    chunk, indexed ? bytesThrough(chunk, rows) : chunk.getTotalSize(), rowGroup.getRowCount());
        }
        if (bytes > MAX_BYTES) {
            throw CatalogException.invalid("The first rows of a data file would take more than " + (MAX_BYTES >> 20)
                    + " MiB to read, which is too much for a preview. Query the table with an engine.");
        }
        reserve.accept((long) bytes);
        PageReadStore pages = indexed
                ? reader.readFilteredRowGroup(number, RowRanges.createSingle(rows))
                : reader.readRowGroup(number);
        records = new ColumnIOFactory(footer.getCreatedBy())
                .getColumnIO(schema, footer.getSchema())
                .getRecordReader(
                        pages,
                        batches.prepareForRead(TargetFile.configuration(), Map.of(), footer.getSchema(), request));
        endOfRowGroup = index + rows;
    }

    /** The stored bytes, those bytes decompressed, and one row's values. */
    private static double memoryFor(ColumnChunkMetaData chunk, long stored, long rowsOfChunk) {
        double inflation = (double) chunk.getTotalUncompressedSize() / Math.max(1, chunk.getTotalSize());
        return stored * (1 + inflation) + (double) BYTES_PER_VALUE * chunk.getValueCount() / rowsOfChunk;
    }

    /** From the start of the chunk, with its dictionary, to the end of the last page that holds one of the rows. */
    private long bytesThrough(ColumnChunkMetaData chunk, long rows) throws IOException {
        OffsetIndex pages = reader.readOffsetIndex(chunk);
        int last = 0;
        while (last + 1 < pages.getPageCount() && pages.getFirstRowIndex(last + 1) < rows) {
            last++;
        }
        return pages.getOffset(last) + pages.getCompressedPageSize(last) - chunk.getStartingPos();
    }
}
