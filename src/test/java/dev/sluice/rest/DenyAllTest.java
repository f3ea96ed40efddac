package dev.sluice.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.access.Action;
import dev.sluice.access.Authorizer;
import dev.sluice.access.Decision;
import dev.sluice.access.Scope;
import dev.sluice.testing.Api;
import dev.sluice.testing.ExampleRequests;
import dev.sluice.testing.OpenApiDocument;
import dev.sluice.testing.OpenApiDocument.Operation;
import dev.sluice.testing.SqlStatements;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.QuarkusTestProfile;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import jakarta.enterprise.inject.Alternative;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Sends the example of every route in the OpenAPI document to a server whose {@link Authorizer} allows nothing. */
@QuarkusTest
@TestProfile(DenyAllTest.Profile.class)
class DenyAllTest {
    private static final String REASON = "Nobody may do anything.";

    private final Api api = Api.local();

    @Alternative
    @Singleton
    public static class DenyAll implements Authorizer {
        @Override
        public Decision decide(Action action, Scope scope) {
            return new Decision.Deny(REASON);
        }
    }

    public static class Profile implements QuarkusTestProfile {
        @Override
        public Set<Class<?>> getEnabledAlternatives() {
            return Set.of(DenyAll.class);
        }
    }

    @Test
    void everyRouteIsStoppedHavingOnlyResolvedItsTarget() {
        List<Operation> guarded = OpenApiDocument.servedAt(api.url()).operations().stream()
                .filter(operation -> !isForCallersWithoutAToken(operation))
                .toList();
        assertThat(guarded).map(Operation::id).contains("loadTable", "updateTable", "listCatalogs");

        SoftAssertions.assertSoftly(
                softly -> guarded.forEach(operation -> softly.assertThatCode(() -> assertStopped(operation))
                        .as("%s", operation)
                        .doesNotThrowAnyException()));
    }

    private void assertStopped(Operation operation) {
        int statements = SqlStatements.during(() -> {
            Response reply = ExampleRequests.send(api, operation);
            assertThat(reply.statusCode()).as("status of %s", reply.asString()).isEqualTo(403);
            if (!operation.method().equals("HEAD")) {
                assertThat(reply.asString()).contains(REASON);
            }
        });
        assertThat(statements).as("SQL statements").isOne();
    }

    /** Such a route, which issues tokens, says so with an empty {@code security} list. */
    private static boolean isForCallersWithoutAToken(Operation operation) {
        return operation.node().has("security")
                && operation.node().get("security").isEmpty();
    }
}
