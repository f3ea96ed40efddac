package dev.sluice.catalog.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Caller;
import dev.sluice.access.Target;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Name;
import java.util.List;

/** Lets hooks start an export and ask for its status. A request has the fields of the REST API's. */
public interface ExportService {
    /** Fails unless the request is valid, and every caller may write to the location that it names. */
    void check(List<Caller> callers, JsonValue request);

    /** Creates the export unless it exists, and returns its status. Cheap enough to call at every commit. */
    JsonNode ensure(Caller caller, Target table, Name name, JsonValue request);

    JsonNode status(Caller caller, Target table, String name);
}
