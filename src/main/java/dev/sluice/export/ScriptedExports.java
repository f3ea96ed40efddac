package dev.sluice.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Caller;
import dev.sluice.access.Target;
import dev.sluice.catalog.table.ExportService;
import dev.sluice.model.Json;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.StorageOperation;
import jakarta.inject.Singleton;
import java.util.List;

/** Exports as scripts see them. */
@Singleton
record ScriptedExports(Exports exports, ExportAccess access) implements ExportService {
    @Override
    public void check(List<Caller> callers, JsonValue request) {
        Location location = ExportRequest.parse(request).location();
        if (location != null) {
            callers.forEach(caller -> access.require(caller, location, StorageOperation.READ_WRITE));
        }
    }

    @Override
    public JsonNode ensure(Caller caller, Target table, Name name, JsonValue request) {
        return describe(exports.ensure(caller, table, name, ExportRequest.parse(request)));
    }

    @Override
    public JsonNode status(Caller caller, Target table, String name) {
        return describe(exports.get(caller, table, name));
    }

    private static JsonNode describe(ExportStatus status) {
        Export export = status.export();
        Cursor.Failure failure = export.cursor().failure();
        return Json.object()
                .put("name", export.name().text())
                .put("format", export.plan().format().label())
                .put("location", export.plan().location().toString())
                .put("state", status.state().name())
                .put("lag", status.lag())
                .put("exported_version", export.cursor().version())
                .put("last_error", failure == null ? null : failure.message())
                .removeNulls();
    }
}
