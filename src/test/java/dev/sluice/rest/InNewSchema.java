package dev.sluice.rest;

import static dev.sluice.testing.Refusals.assertRefused;

import dev.sluice.testing.Api;
import dev.sluice.testing.TestSchema;
import io.restassured.response.Response;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an empty schema in a catalog of its own. */
abstract class InNewSchema {
    final Api api = Api.local();
    TestSchema schema;

    @BeforeEach
    void createSchema() {
        schema = api.newSchema();
    }

    /** Delta v1's answer to a well-formed request that breaks a rule. */
    static void assertBreaksRule(Response reply, String... mentions) {
        assertRefused(reply, 400, "InvalidParameterValueException", mentions);
    }
}
