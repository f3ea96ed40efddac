package dev.sluice.storage.s3;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.storage.AccessDenied;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.cloud.StoreFailures;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A folder in a bucket. */
record S3Store(Location root, Bucket bucket) implements ObjectStore {
    private static final int RANGE_NOT_SATISFIABLE = 416;

    /** Asks for the first byte, because the reply to a HEAD does not distinguish a missing bucket from a missing key. */
    @Override
    public Optional<Entry> stat(Location file) {
        requireInside(file);
        return bucket.call((s3, session) -> {
            try {
                GetObjectResponse first = s3.getObjectAsBytes(request -> request.bucket(bucket.name())
                                .key(file.key())
                                .range("bytes=0-0")
                                .overrideConfiguration(session))
                        .response();
                String range = first.contentRange();
                long size =
                        range == null ? first.contentLength() : Long.parseLong(range.substring(range.indexOf('/') + 1));
                return Optional.of(new Entry(file, size, first.lastModified().toEpochMilli()));
            } catch (NoSuchKeyException e) {
                return Optional.empty();
            } catch (S3Exception e) {
                if (e.statusCode() != RANGE_NOT_SATISFIABLE) {
                    throw e;
                }
                // An empty object has no first byte.
                HeadObjectResponse head = head(s3, session, file);
                return Optional.of(new Entry(
                        file, head.contentLength(), head.lastModified().toEpochMilli()));
            }
        });
    }

    @Override
    public InputStream read(Location file, long offset) {
        requireInside(file);
        return bucket.call((s3, session) -> {
            try {
                return new Download(
                        file,
                        s3.getObject(request -> request.bucket(bucket.name())
                                .key(file.key())
                                .range(offset == 0 ? null : "bytes=" + offset + "-")
                                .overrideConfiguration(session)));
            } catch (NoSuchKeyException e) {
                throw StoreFailures.noFile(file);
            } catch (S3Exception e) {
                if (e.statusCode() == RANGE_NOT_SATISFIABLE) {
                    return InputStream.nullInputStream();
                }
                throw e;
            }
        });
    }

    @Override
    public boolean putIfAbsent(Location file, Content content) {
        requireInside(file);
        try {
            return new Upload(bucket, file, content).ifAbsent();
        } catch (CatalogException e) {
            // The reply may have been lost, or the store may have closed the connection of the writer that lost a race.
            if (e.kind() == ErrorKind.UNAVAILABLE
                    && !AccessDenied.caused(e)
                    && stat(file).isPresent()) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public void put(Location file, Content content) {
        requireInside(file);
        new Upload(bucket, file, content).replacing();
    }

    @Override
    public void replaceIf(Location file, BooleanSupplier isExpected, Content content) {
        requireInside(file);
        Optional<String> etag = bucket.call((s3, session) -> {
            try {
                return Optional.of(head(s3, session, file).eTag());
            } catch (NoSuchKeyException e) {
                return Optional.empty();
            }
        });
        if (etag.isPresent() && isExpected.getAsBoolean()) {
            new Upload(bucket, file, content).ifMatches(etag.get());
        }
    }

    @Override
    public Stream<Entry> list(Location folder, String afterName) {
        return folder(folder).filesAfter(afterName);
    }

    @Override
    public Stream<Entry> walk(Location folder) {
        return folder(folder).allFiles();
    }

    @Override
    public Stream<Location> folders(Location folder) {
        return folder(folder).folders();
    }

    @Override
    public void delete(Location file) {
        requireInside(file);
        bucket.call((s3, session) -> s3.deleteObject(
                request -> request.bucket(bucket.name()).key(file.key()).overrideConfiguration(session)));
    }

    @Override
    public void deleteFolder(Location folder) {
        folder(folder).delete(key -> true);
    }

    @Override
    public void deleteFilesExcept(Location folder, Location kept) {
        folder(folder).delete(key -> !key.equals(kept.key()));
    }

    private HeadObjectResponse head(S3Client s3, AwsRequestOverrideConfiguration session, Location file) {
        return s3.headObject(
                request -> request.bucket(bucket.name()).key(file.key()).overrideConfiguration(session));
    }

    private Folder folder(Location folder) {
        requireInside(folder);
        return new Folder(bucket, folder);
    }
}
