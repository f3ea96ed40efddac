package dev.sluice.storage.s3;

import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import dev.sluice.storage.AccessDenied;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.cloud.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The objects below one location, a page at a time. */
record Folder(Bucket bucket, Location location) {
    /** A larger batch would not always finish within the timeout of one call. */
    private static final int DELETE_BATCH_SIZE = 250;

    Stream<ObjectStore.Entry> filesAfter(String name) {
        return files(request()
                .delimiter("/")
                .startAfter(name.isEmpty() ? null : prefix() + name)
                .build());
    }

    Stream<ObjectStore.Entry> allFiles() {
        return files(request().build());
    }

    Stream<Location> folders() {
        return pages(request().delimiter("/").build())
                .flatMap(page -> page.commonPrefixes().stream())
                .flatMap(common -> Keys.folder(location, common.prefix()).stream());
    }

    /** Deletes by raw key, so that folder markers and keys that are not valid paths are deleted too. */
    void delete(Predicate<String> keys) {
        pages(request().maxKeys(DELETE_BATCH_SIZE).build()).forEach(page -> {
            List<ObjectIdentifier> batch = new ArrayList<>();
            for (S3Object object : page.contents()) {
                if (!keys.test(object.key())) {
                    continue;
                }
                // A batch is an XML document, which cannot hold a control character.
                if (object.key().chars().anyMatch(Character::isISOControl)) {
                    bucket.call((s3, session) -> s3.deleteObject(request ->
                            request.bucket(bucket.name()).key(object.key()).overrideConfiguration(session)));
                } else {
                    batch.add(ObjectIdentifier.builder().key(object.key()).build());
                }
            }
            if (!batch.isEmpty()) {
                delete(batch);
            }
        });
    }

    private void delete(List<ObjectIdentifier> batch) {
        List<S3Error> errors = bucket.call((s3, session) -> s3.deleteObjects(request -> request.bucket(bucket.name())
                        .delete(delete -> delete.objects(batch).quiet(true))
                        .overrideConfiguration(session)))
                .errors();
        if (!errors.isEmpty()) {
            S3Error first = errors.get(0);
            RuntimeException reply = new IllegalStateException(first.message());
            throw ErrorKind.UNAVAILABLE.error(
                    "The store did not delete " + Text.quote(first.key()) + " from " + Text.quote(location) + " ("
                            + first.code() + ").",
                    "AccessDenied".equals(first.code()) ? new AccessDenied(reply) : reply);
        }
    }

    private String prefix() {
        return Keys.prefixOf(location);
    }

    private ListObjectsV2Request.Builder request() {
        return ListObjectsV2Request.builder()
                .bucket(bucket.name())
                .prefix(prefix())
                .encodingType(EncodingType.URL);
    }

    private Stream<ObjectStore.Entry> files(ListObjectsV2Request request) {
        return pages(request).flatMap(page -> page.contents().stream()).flatMap(object -> entry(object).stream());
    }

    private Stream<ListObjectsV2Response> pages(ListObjectsV2Request request) {
        return Stream.iterate(
                page(request, null),
                Objects::nonNull,
                last -> Boolean.TRUE.equals(last.isTruncated()) ? page(request, last.nextContinuationToken()) : null);
    }

    private ListObjectsV2Response page(ListObjectsV2Request request, @Nullable String token) {
        return bucket.call((s3, session) -> s3.listObjectsV2(request.toBuilder()
                .continuationToken(token)
                .overrideConfiguration(session)
                .build()));
    }

    private Optional<ObjectStore.Entry> entry(S3Object object) {
        return Keys.file(location, object.key())
                .map(file -> new ObjectStore.Entry(
                        file, object.size(), object.lastModified().toEpochMilli()));
    }
}
