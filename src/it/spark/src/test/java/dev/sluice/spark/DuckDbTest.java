package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spark.support.DuckDb;
import dev.sluice.spark.support.Server;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbTest {
    @Test
    void eachReadsWhatTheOtherWroteToAManagedTable() throws Exception {
        DuckDb duck = DuckDb.orSkip();
        Server.shared().api().createSchema("unity", "duck");
        String query = "SELECT id, total, buyer.age FROM unity.duck.orders ORDER BY id";
        sql("CREATE TABLE unity.duck.orders (id BIGINT, total DECIMAL(10,2), buyer STRUCT<age: INT>) USING delta"
                + " TBLPROPERTIES ('delta.columnMapping.mode' = 'none')");
        sql("INSERT INTO unity.duck.orders VALUES (1, 1.25, struct(10)), (2, 2.5, struct(20))");
        assertThat(duck.rows(query)).containsExactly("1|1.25|10", "2|2.50|20");

        duck.rows("INSERT INTO unity.duck.orders VALUES (3, 3.75, {'age': 30})");
        assertThat(rows(query)).containsExactly("1|1.25|10", "2|2.50|20", "3|3.75|30");

        sql("DELETE FROM unity.duck.orders WHERE id = 1");
        assertThat(duck.rows(query)).containsExactly("2|2.50|20", "3|3.75|30");
    }

    @Test
    void readsATableWithColumnMappingAndIsKeptFromSpoilingIt() throws Exception {
        DuckDb duck = DuckDb.orSkip();
        Server.shared().api().createSchema("unity", "duck_mapped");
        sql("CREATE TABLE unity.duck_mapped.orders USING delta AS SELECT 1 AS id");
        assertThat(duck.rows("FROM unity.duck_mapped.orders")).containsExactly("1");

        assertThatThrownBy(() -> duck.rows("INSERT INTO unity.duck_mapped.orders VALUES (2)"))
                .hasMessageContaining("400");

        assertThat(rows("SELECT * FROM unity.duck_mapped.orders")).containsExactly("1");
    }

    @Test
    void readsAnExternalTableThatSparkRegisteredWithoutColumns(@TempDir Path folder) throws Exception {
        DuckDb duck = DuckDb.orSkip();
        Server.shared().api().createSchema("unity", "duck_outside");
        sql("CREATE TABLE unity.duck_outside.clicks USING delta LOCATION '" + folder
                + "' AS SELECT 7 AS id, 1.5 AS cost");

        assertThat(duck.rows("FROM unity.duck_outside.clicks")).containsExactly("7|1.5");
    }
}
