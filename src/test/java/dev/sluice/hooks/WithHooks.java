package dev.sluice.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Json;
import dev.sluice.testing.LocalLog;
import dev.sluice.testing.LogActions;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.StagedTable;
import dev.sluice.testing.TestSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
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

    /** Writes version 0 as CREATE TABLE AS SELECT does, with more in its commitInfo and with files. */
    static void amendVersionZero(StagedTable staged, ObjectNode commitInfo, JsonNode... adds) throws IOException {
        staged.writeVersionZero();
        LocalLog log = new LocalLog(staged.location());
        List<JsonNode> actions = Stream.concat(
                        Files.readAllLines(log.published(0)).stream().map(Json::parse), Stream.of(adds))
                .toList();
        actions.get(0).withObjectProperty("commitInfo").setAll(commitInfo);
        Files.writeString(log.published(0), LogActions.lines(actions.get(0), actions.subList(1, actions.size())));
    }
}
