package dev.sluice.log.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.JsonValue;
import io.delta.kernel.internal.actions.AddCDCFile;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.CommitInfo;
import io.delta.kernel.internal.actions.DomainMetadata;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.Protocol;
import io.delta.kernel.internal.actions.RemoveFile;
import io.delta.kernel.internal.actions.SetTransaction;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The fields of each kind of action and their types, as readers decode them. Unknown fields and actions are ignored. */
final class ActionTypes {
    private static final MapType TEXT_MAP = new MapType(StringType.STRING, StringType.STRING, true);

    private static final Map<String, StructType> TYPES = Map.of(
            "add", AddFile.FULL_SCHEMA,
            "remove", RemoveFile.FULL_SCHEMA,
            "cdc", AddCDCFile.FULL_SCHEMA,
            "metaData", Metadata.FULL_SCHEMA,
            "protocol", Protocol.FULL_SCHEMA,
            "txn", SetTransaction.FULL_SCHEMA,
            "domainMetadata", DomainMetadata.FULL_SCHEMA,
            // Spark decodes more of this action than Kernel does.
            "commitInfo",
                    CommitInfo.FULL_SCHEMA
                            .add("version", LongType.LONG)
                            .add("readVersion", LongType.LONG)
                            .add("isolationLevel", StringType.STRING)
                            .add("userMetadata", StringType.STRING)
                            .add("tags", TEXT_MAP));

    private static final Set<String> CHECKPOINT_ONLY = Set.of("checkpointMetadata", "sidecar");

    private ActionTypes() {}

    /** Returns the line's action, with its kind as the {@link JsonValue#path}. Empty for a kind that readers skip. */
    static Optional<JsonValue> check(JsonNode line) {
        JsonValue found = null;
        for (Map.Entry<String, JsonNode> entry : line.properties()) {
            JsonValue action = new JsonValue(entry.getKey(), entry.getValue());
            StructType type = TYPES.get(entry.getKey());
            if (action.isPresent() && CHECKPOINT_ONLY.contains(entry.getKey())) {
                throw action.invalid("belongs in a checkpoint, not in a commit");
            }
            if (type != null && action.isPresent()) {
                if (found != null) {
                    throw CatalogException.invalid(
                            "One line holds both " + found.path() + " and " + action.path() + ".");
                }
                check(action, type);
                found = action;
            }
        }
        return Optional.ofNullable(found);
    }

    private static void check(JsonValue value, DataType type) {
        if (type instanceof StructType struct) {
            JsonNode object = value.object();
            for (StructField field : struct.fields()) {
                if (!field.isNullable() || object.hasNonNull(field.getName())) {
                    check(value.get(field.getName()), field.getDataType());
                }
            }
        } else if (type instanceof MapType map) {
            value.map(entry -> checkMapValue(entry, map));
        } else if (type instanceof ArrayType) {
            value.texts();
        } else if (type instanceof BooleanType) {
            value.bool();
        } else if (type instanceof IntegerType) {
            value.between(0, Integer.MAX_VALUE);
        } else if (type instanceof LongType) {
            value.integer();
        } else {
            value.text();
        }
    }

    /** Spark and delta-rs write numbers, lists and objects into maps of strings, and readers take them as text. */
    private static JsonValue checkMapValue(JsonValue entry, MapType map) {
        if (!entry.isPresent() && !map.isValueContainsNull()) {
            throw entry.invalid("must not be null");
        }
        if (entry.node().isContainerNode() && !entry.path().startsWith("commitInfo.operationParameters")) {
            throw entry.invalid("must be a string");
        }
        return entry;
    }
}
