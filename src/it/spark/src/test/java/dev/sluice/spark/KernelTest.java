package dev.sluice.spark;

import static dev.sluice.spark.support.Spark.rows;
import static dev.sluice.spark.support.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.spark.support.Api;
import dev.sluice.spark.support.KernelTable;
import dev.sluice.spark.support.Server;
import io.delta.kernel.Snapshot;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class KernelTest {
    private static final StructType SCHEMA =
            new StructType().add("id", IntegerType.INTEGER).add("name", StringType.STRING);

    private final Api api = Server.shared().api();

    @BeforeAll
    static void createSchema() {
        Server.shared().api().createSchema("unity", "kernel");
    }

    @Test
    void createsCommitsAndReads() throws IOException {
        KernelTable table = KernelTable.create(api, "unity.kernel.plain", SCHEMA);
        assertThat(table.rows()).isEmpty();

        assertThat(table.append(row(1, "one"), row(2, "two"))).isEqualTo(1);
        assertThat(table.append(row(3, "three"))).isEqualTo(2);

        KernelTable reader = KernelTable.open(api, "unity.kernel.plain");
        assertThat(reader.rows()).containsExactlyInAnyOrder("1|one", "2|two", "3|three");
        assertThat(reader.rowsAt(1)).containsExactlyInAnyOrder("1|one", "2|two");
        assertThat(api.latestVersion("unity.kernel.plain")).isEqualTo(2);
    }

    @Test
    void publishedCommitsLeaveTheServersList() throws IOException {
        KernelTable table = KernelTable.create(api, "unity.kernel.published", SCHEMA);
        table.append(row(1, "one"));
        table.append(row(2, "two"));

        table.publish();
        table.append(row(3, "three"));

        assertThat(api.loadTable("unity.kernel.published").required("commits").findValuesAsText("version"))
                .doesNotContain("1", "2");
        assertThat(table.rows()).containsExactlyInAnyOrder("1|one", "2|two", "3|three");
    }

    @Test
    void aStaleWriterCannotTakeARatifiedVersion() throws IOException {
        KernelTable table = KernelTable.create(api, "unity.kernel.stale", SCHEMA);
        Snapshot stale = table.latest();
        table.append(row(1, "winner"));
        table.publish();

        assertThat(table.append(stale, row(2, "loser"))).isEqualTo(2);

        assertThat(table.rowsAt(1)).containsExactly("1|winner");
        assertThat(table.rows()).containsExactlyInAnyOrder("1|winner", "2|loser");
    }

    @Test
    void sharesATableWithSpark() throws IOException {
        KernelTable table = KernelTable.create(api, "unity.kernel.mixed", SCHEMA);
        table.append(row(1, "kernel"));
        assertThat(rows("SELECT * FROM unity.kernel.mixed")).containsExactly("1|kernel");

        sql("INSERT INTO unity.kernel.mixed VALUES (2, 'spark')");
        table.append(row(3, "kernel"));

        assertThat(table.rows()).containsExactlyInAnyOrder("1|kernel", "2|spark", "3|kernel");
        assertThat(rows("SELECT * FROM unity.kernel.mixed"))
                .containsExactlyInAnyOrder("1|kernel", "2|spark", "3|kernel");
    }

    private static String row(int id, String name) {
        return "{\"id\": %d, \"name\": \"%s\"}".formatted(id, name);
    }
}
