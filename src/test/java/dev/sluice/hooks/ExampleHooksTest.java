package dev.sluice.hooks;

import static dev.sluice.hooks.TestHooks.commit;
import static dev.sluice.hooks.TestHooks.example;
import static dev.sluice.testing.Columns.arrayOf;
import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Refusals.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Proposal;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.Updates;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The pre hooks of {@code examples/hooks}, as they stand. */
@QuarkusTest
@TestProfile(HooksProfile.class)
class ExampleHooksTest extends WithHooks {
    @Inject
    MeterRegistry meters;

    @Test
    void commitsMustCarryMetadata() {
        hooks.save("metadata", example("require-metadata.yaml"));

        assertInvalid(
                orders.propose().send(),
                "pre-commit hook 'metadata' of the action 'metadata'",
                "owner is missing; ticket is missing (metadata:14)");
        assertInvalid(commit(orders, "{\"owner\": \"etl\", \"ticket\": 7}"), "ticket must match ^DATA-");
        assertThat(orders.latestVersion()).isZero();
        ok(commit(orders, "{\"owner\": \"etl\", \"ticket\": \"DATA-7\"}"));
        admin.newSchema(schema.catalog(), "scratch").managedTable("orders").commit();

        assertThat(hooks.runs("").findValuesAsText("schema")).containsExactly("sales", "sales", "sales");
        assertThat(meters.get("sluice.hooks")
                        .tags("phase", "pre", "type", "lua", "outcome", "failed")
                        .timer()
                        .count())
                .isGreaterThanOrEqualTo(2);
    }

    @Test
    void soMustVersionZero() throws IOException {
        hooks.save("metadata", example("require-metadata.yaml"));
        StagedTable staged = schema.stage("copy");

        assertInvalid(staged.tryCreate(), "pre-create-table hook 'metadata'", "owner is missing");

        amendVersionZero(staged, object("userMetadata", "{\"owner\": \"etl\", \"ticket\": \"DATA-7\"}"));
        ok(schema.create(staged.request()));
        ok(schema.register("hdfs://localhost/" + staged.id()));
    }

    @Test
    void columnsCanOnlyBeAdded() {
        ok(hooks.put("/scripts/keep-columns.lua", example("keep-columns.lua")));
        hooks.save("columns", example("keep-columns.yaml"));
        JsonNode id = field("id", "long");
        JsonNode region = field("region", "string");

        orders.commit(Updates.setColumns(struct(id, region, field("items", arrayOf(struct(field("sku", "string")))))));
        orders.commit(Updates.setColumns(struct(
                id, region, field("items", arrayOf(struct(field("sku", "string"), field("n", "long")))))));

        assertInvalid(
                orders.propose(Updates.setColumns(struct(id))).send(),
                "orders.region must not be dropped",
                "keep-columns.lua:");
        assertInvalid(
                orders.propose(Updates.setColumns(struct(
                                id, region, field("items", arrayOf(struct(field("sku", "long")))))))
                        .send(),
                "orders.items.element.sku must stay string, not become long");
        assertInvalid(orders.update(Updates.setColumns(struct(id))), "must not be dropped");

        Proposal unannounced = orders.propose(Updates.setColumns(struct(id)));
        unannounced.request().withArray("/updates").remove(1);
        assertInvalid(unannounced.send(), "orders.region must not be dropped");
    }

    @Test
    void protectedTablesSurviveEveryKindOfDrop() {
        hooks.save("protect", example("protect-tables.yaml"));
        ManagedTable ledger = schema.managedTable("Ledger_2026");

        assertInvalid(ledger.delete(), "Ledger_2026 is protected");
        assertInvalid(ledger.rename("old"), "Ledger_2026 is protected");
        assertInvalid(admin.classic().delete("/tables/" + ledger.fullName()), "is protected");
        assertInvalid(admin.classic().delete("/schemas/" + schema.fullName() + "?force=true"), "is protected");
        assertInvalid(admin.classic().delete("/catalogs/" + schema.catalog() + "?force=true"), "is protected");
        ok(orders.load());

        orders.delete().then().statusCode(204);
        hooks.request().delete("/actions/protect").then().statusCode(204);
        ledger.delete().then().statusCode(204);
    }
}
