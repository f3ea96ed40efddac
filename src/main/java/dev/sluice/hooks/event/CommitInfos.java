package dev.sluice.hooks.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.log.read.Actions;
import dev.sluice.log.read.CommitFiles;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.model.LogState;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Reads the {@code commitInfo} of an event. */
@Singleton
public record CommitInfos(ObjectStores stores) {
    /** Empty if the event has no commit file, the server cannot read its store, or the file has been cleaned up or purged. */
    public JsonNode of(HookEvent event) {
        Location location = event.location() == null ? null : Location.parse(event.location());
        if (location == null || !stores.supports(location)) {
            return Json.object();
        }
        CommitFiles files = new CommitFiles(stores.openTable(location, event.tableId()), LogState.EMPTY);
        return Optional.ofNullable(event.staged())
                .flatMap(staged -> Actions.commitInfoIfPresent(() -> files.staged(staged)))
                .or(() -> Actions.commitInfoIfPresent(() -> files.published(event.version())))
                .orElseGet(Json::object);
    }

    /** An external table may lie in a cloud that no server has settings for, and its hooks do not wait for one. */
    public Optional<String> missingSetting(HookEvent event) {
        return Optional.ofNullable(event.location())
                .map(Location::parse)
                .filter(location -> event.staged() != null || stores.supports(location))
                .flatMap(stores::missingSetting);
    }
}
