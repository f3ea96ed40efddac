package dev.sluice.rest.classic;

import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.util.RawValue;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.sluice.access.Securable.Kind;
import dev.sluice.catalog.table.ScopedTable;
import dev.sluice.model.Json;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableState;
import java.util.Map;
import java.util.Objects;

/** The JSON of tables in listings. It is kept for as long as the very state that it was written from is in use. */
final class ListedTables {
    /** A larger table is written straight into the reply. */
    private static final int MAX_CHARACTERS = 32 * 1024;

    private record Written(String catalog, String schema, SerializedString json) {}

    private static final Cache<TableState, Written> WRITTEN = Caffeine.newBuilder()
            .executor(Runnable::run)
            .weakKeys()
            .maximumWeight(Runtime.getRuntime().maxMemory() / 64)
            .<TableState, Written>weigher(
                    (table, written) -> 500 + 3 * written.json().charLength())
            .build();

    private ListedTables() {}

    static Object of(ScopedTable scoped) {
        TableState table = scoped.table();
        String catalog = scoped.scope().get(Kind.CATALOG).name();
        String schema = scoped.scope().get(Kind.SCHEMA).name();
        Written written = WRITTEN.getIfPresent(table);
        if (written == null
                || !written.catalog().equals(catalog)
                || !written.schema().equals(schema)) {
            if (!isSmall(table.metadata())) {
                return TableInfo.of(scoped);
            }
            written = new Written(catalog, schema, new SerializedString(Json.write(TableInfo.of(scoped))));
            WRITTEN.put(table, written);
        }
        return new RawValue(written.json());
    }

    private static boolean isSmall(TableMetadata metadata) {
        long characters = (long) metadata.columns().json().length()
                + Objects.toString(metadata.comment()).length();
        for (Map.Entry<String, String> property : metadata.properties().entrySet()) {
            characters += property.getKey().length() + property.getValue().length();
        }
        return characters <= MAX_CHARACTERS && metadata.classicFields().isEmpty();
    }
}
