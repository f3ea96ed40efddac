package dev.sluice.adoption;

import static dev.sluice.testing.Json.ok;

import dev.sluice.model.Location;
import dev.sluice.storage.ObjectStores;
import dev.sluice.testing.Minio;
import jakarta.inject.Inject;

/** Gives each table that a test registers a folder of its own on MinIO. */
abstract class InNewBucketFolder extends InNewLake {
    @Inject
    ObjectStores stores;

    BucketTable register() {
        return BucketTable.register(
                schema, stores.open(Location.parse(Minio.shared().newFolder())));
    }

    /** Has {@code old.parquet}, and is adopted in versions 2 and 3. */
    BucketTable adoptedWithOldFile() {
        BucketTable orders = register();
        orders.write(1, orders.newFile("old.parquet"));
        ok(orders.post("adopt"));
        return orders;
    }

    /** The same, and released in version 4. */
    BucketTable releasedWithOldFile() {
        BucketTable orders = adoptedWithOldFile();
        ok(orders.release());
        return orders;
    }

    /** Adopted in versions 1 and 2, and released in version 3. */
    BucketTable released() {
        BucketTable orders = register();
        ok(orders.post("adopt"));
        ok(orders.release());
        return orders;
    }
}
