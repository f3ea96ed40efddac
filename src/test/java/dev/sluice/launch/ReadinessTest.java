package dev.sluice.launch;

import static io.restassured.RestAssured.when;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.startsWith;

import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ReadinessTest {
    @Test
    void coversTheDatabase() {
        when().get("/q/health/ready").then().statusCode(200).body("checks.name", hasItem(startsWith("Database")));
    }
}
