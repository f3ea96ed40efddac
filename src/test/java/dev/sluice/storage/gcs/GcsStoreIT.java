package dev.sluice.storage.gcs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.model.Location;
import dev.sluice.storage.CloudStoreContract;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.testing.Api;
import dev.sluice.testing.ServerProcess;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class GcsStoreIT extends CloudStoreContract {
    @AutoClose
    private static FakeGcs gcs;

    @BeforeAll
    static void start() throws Exception {
        gcs = new FakeGcs();
    }

    @Override
    protected ObjectStore emptyStore() {
        return gcs.kind().open(Location.parse(FakeGcs.URL + "/" + Api.uniqueName("folder")));
    }

    @Override
    protected ObjectStore inMissingBucket() {
        return FakeGcs.kind(gcs.tokens.settings("gs://never-created", gcs.endpoint()))
                .open(Location.parse("gs://never-created/tables"));
    }

    @Override
    protected ObjectStore whileDown(Location folder) {
        return FakeGcs.kind(gcs.tokens.settings(FakeGcs.URL, "http://127.0.0.1:" + ServerProcess.freePort()))
                .open(folder);
    }

    @Test
    void folderMarkersAreNoFilesButGoWithTheirFolder() throws IOException {
        JsonApi api = ((GcsStore) store).api();
        api.upload(Map.of("uploadType", "media", "name", root.key() + "/marker/"), Content.of(""));
        assertThat(store.walk(root)).isEmpty();

        store.deleteFolder(root);

        assertThat(api.list(Map.of("prefix", root.key())).path("items")).isEmpty();
    }
}
