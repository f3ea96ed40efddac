package dev.sluice.rest.classic;

import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Columns;
import dev.sluice.model.TableMetadata;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ColumnInfoTest {
    @Test
    void aDecimalThatAnOlderServerStoredBareGainsItsParameters() {
        JsonNode stored = object("name", "total", "type_text", "decimal", "type_json", "", "type_name", "DECIMAL")
                .put("type_precision", 20)
                .put("type_scale", 4)
                .put("position", 0)
                .put("nullable", true);
        TableMetadata metadata = new TableMetadata(
                Columns.NONE, List.of(), null, Map.of(), null, Map.of(), Map.of(TableInfo.COLUMNS, array(stored)));

        assertThat(ColumnInfo.of(metadata)).map(ColumnInfo::typeText).containsExactly("decimal(20,4)");
    }
}
