package dev.sluice.storage.azure;

import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.Context;
import com.azure.core.util.FluxUtil;
import com.azure.storage.blob.BlobClient;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.BlobRange;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.options.BlobInputStreamOptions;
import com.azure.storage.blob.options.BlockBlobSimpleUploadOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import dev.sluice.model.Location;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.cloud.Deletions;
import dev.sluice.storage.cloud.Keys;
import dev.sluice.storage.cloud.SizedStream;
import dev.sluice.storage.cloud.StoreFailures;
import dev.sluice.storage.cloud.StoreStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/** A folder in a container, through the Blob API. With a hierarchical namespace, that API shows each directory as an empty blob. */
record BlobStore(Location root, ConfiguredAzure store, BlobContainerClient container) implements ObjectStore {
    private static final String ABSENT = "BlobNotFound";

    /** A download holds this much in memory. */
    private static final int BLOCK_BYTES = 2 << 20;

    @Override
    public Optional<Entry> stat(Location file) {
        return properties(file)
                .filter(found -> !isDirectory(found.getMetadata()))
                .map(found -> new Entry(
                        file,
                        found.getBlobSize(),
                        found.getLastModified().toInstant().toEpochMilli()));
    }

    @Override
    public InputStream read(Location file, long offset) {
        BlobClient blob = blob(file);
        BlobInputStreamOptions options =
                new BlobInputStreamOptions().setRange(new BlobRange(offset)).setBlockSize(BLOCK_BYTES);
        return AzureFailures.<InputStream>callUnless(
                        file, () -> new StoreStream(file, blob.openInputStream(options)), ABSENT, "InvalidRange")
                .or(() ->
                        stat(file).filter(found -> offset >= found.size()).map(found -> InputStream.nullInputStream()))
                .orElseThrow(() -> StoreFailures.noFile(file));
    }

    @Override
    public boolean putIfAbsent(Location file, Content content) {
        return upload(
                file, content, new BlobRequestConditions().setIfNoneMatch("*"), "BlobAlreadyExists", "ConditionNotMet");
    }

    @Override
    public void put(Location file, Content content) {
        upload(file, content, new BlobRequestConditions());
    }

    @Override
    public Stream<Entry> list(Location folder, String afterName) {
        return files(folder, items(folder, false))
                .filter(file -> file.location().fileName().compareTo(afterName) > 0);
    }

    @Override
    public Stream<Entry> walk(Location folder) {
        return files(folder, items(folder, true));
    }

    @Override
    public Stream<Location> folders(Location folder) {
        return items(folder, false)
                .filter(BlobStore::isPrefix)
                .flatMap(item -> Keys.folder(folder, item.getName()).stream());
    }

    @Override
    public void delete(Location file) {
        requireInside(file);
        deleteKey(file.key());
    }

    /** A directory can be deleted only once it is empty. */
    @Override
    public void deleteFolder(Location folder) {
        deleteFiles(folder, key -> true);
        items(folder, true)
                .map(BlobItem::getName)
                .sorted(Comparator.reverseOrder())
                .forEach(this::deleteKey);
        if (!folder.key().isEmpty()
                && properties(folder)
                        .filter(found -> isDirectory(found.getMetadata()))
                        .isPresent()) {
            delete(folder);
        }
    }

    @Override
    public void deleteFilesExcept(Location folder, Location kept) {
        deleteFiles(folder, key -> !key.equals(kept.key()));
    }

    /** An export's folder and the paths in a log are chosen by users, and must not lead elsewhere. */
    @Override
    public void requireInside(Location location) {
        ObjectStore.super.requireInside(BlobNames.unambiguous(location));
    }

    private void deleteFiles(Location folder, Predicate<String> keys) {
        Deletions.inParallel(
                items(folder, true)
                        .filter(item -> !isDirectory(item.getMetadata()))
                        .map(BlobItem::getName)
                        .filter(keys),
                this::deleteKey);
    }

    private void deleteKey(String key) {
        AzureFailures.callUnless(
                root, () -> container.getBlobClient(key).deleteWithResponse(null, null, null, Context.NONE), ABSENT);
    }

    /** One PUT, which Azure applies whole or not at all. False if it is answered with one of the codes. */
    private boolean upload(Location file, Content content, BlobRequestConditions conditions, String... takenCodes) {
        BlockBlobClient blob = blob(file).getBlockBlobClient();
        // Each attempt subscribes anew, on a thread that may block.
        Flux<ByteBuffer> bytes = Flux.using(
                        () -> new SizedStream(content), FluxUtil::toFluxByteBuffer, IOUtils::closeQuietly)
                .subscribeOn(Schedulers.boundedElastic());
        BlockBlobSimpleUploadOptions options =
                new BlockBlobSimpleUploadOptions(bytes, content.size()).setRequestConditions(conditions);
        Context patience = new Context("azure-response-timeout", store.timeoutFor(content));
        return AzureFailures.callUnless(file, () -> blob.uploadWithResponse(options, null, patience), takenCodes)
                .isPresent();
    }

    private Optional<BlobProperties> properties(Location file) {
        return AzureFailures.callUnless(file, blob(file)::getProperties, ABSENT);
    }

    private BlobClient blob(Location file) {
        requireInside(file);
        return container.getBlobClient(file.key());
    }

    private Stream<BlobItem> items(Location folder, boolean deep) {
        requireInside(folder);
        ListBlobsOptions options = new ListBlobsOptions()
                .setPrefix(Keys.prefixOf(folder))
                .setDetails(new BlobListDetails().setRetrieveMetadata(true));
        Iterator<PagedResponse<BlobItem>> pages = AzureFailures.call(
                folder,
                () -> (deep ? container.listBlobs(options, null) : container.listBlobsByHierarchy("/", options, null))
                        .iterableByPage()
                        .iterator());
        return Stream.iterate(pages, rest -> AzureFailures.call(folder, rest::hasNext), rest -> rest)
                .flatMap(rest -> AzureFailures.call(folder, rest::next).getValue().stream());
    }

    private static Stream<Entry> files(Location folder, Stream<BlobItem> items) {
        return items.filter(item -> !isPrefix(item) && !isDirectory(item.getMetadata()))
                .flatMap(item -> Keys.file(folder, item.getName()).stream()
                        .map(file -> new Entry(
                                file,
                                item.getProperties().getContentLength(),
                                item.getProperties()
                                        .getLastModified()
                                        .toInstant()
                                        .toEpochMilli())));
    }

    private static boolean isPrefix(BlobItem item) {
        return Boolean.TRUE.equals(item.isPrefix());
    }

    private static boolean isDirectory(@Nullable Map<String, String> metadata) {
        return metadata != null
                && metadata.entrySet().stream()
                        .anyMatch(entry -> entry.getKey().equalsIgnoreCase("hdi_isfolder")
                                && Boolean.parseBoolean(entry.getValue()));
    }
}
