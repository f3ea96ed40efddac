package dev.sluice.maintenance.cleanup;

import dev.sluice.log.read.Actions;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import java.io.IOException;
import java.io.InputStream;
import java.util.OptionalLong;

/** The file {@code _last_checkpoint}, which tells readers where to start listing the log. */
record LastCheckpoint(ObjectStore store) {
    boolean isBelow(long version) {
        return version().orElse(-1) < version;
    }

    void advanceTo(long version, long actions) {
        if (isBelow(version)) {
            Deleter.deleteHadoopChecksum(store, file());
            store.put(
                    file(),
                    Content.of(Json.write(Json.object().put("version", version).put("size", actions)) + "\n"));
        }
    }

    /** Readers do without the file, but some fail if it names a checkpoint that is gone. */
    void forgetIfBelow(long version) {
        if (version().orElse(version) < version) {
            Deleter.deleteHadoopChecksum(store, file());
            store.delete(file());
        }
    }

    /** Nothing if the file is missing or malformed. */
    private OptionalLong version() {
        return Actions.unlessUnreadable(
                () -> {
                    try (InputStream text = store.read(file())) {
                        return OptionalLong.of(
                                Json.MAPPER.readTree(text).path("version").asLong(-1));
                    } catch (IOException e) {
                        throw Actions.failure(file(), e);
                    }
                },
                OptionalLong.empty());
    }

    private Location file() {
        return TableLayout.lastCheckpoint(store.root());
    }
}
