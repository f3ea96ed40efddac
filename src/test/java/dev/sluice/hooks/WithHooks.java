package dev.sluice.hooks;

import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.TestSchema;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a table named {@code sales.orders} in a catalog of its own, and a receiver. */
abstract class WithHooks {
    final Api admin = Authenticated.admin();
    TestSchema schema;
    ManagedTable orders;
    TestHooks hooks;
    Receiver receiver;

    @BeforeEach
    void createTable() {
        schema = admin.newSchema();
        orders = schema.managedTable("orders");
        hooks = TestHooks.of(schema);
        receiver = new Receiver();
    }

    @AfterEach
    void closeReceiver() {
        receiver.close();
    }
}
