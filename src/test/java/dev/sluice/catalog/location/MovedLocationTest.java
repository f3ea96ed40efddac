package dev.sluice.catalog.location;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.StorageAction.DeleteExternalLocation;
import dev.sluice.access.Target.ExternalLocationName;
import dev.sluice.model.Location;
import dev.sluice.testing.Api;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class MovedLocationTest {
    @Inject
    Gate gate;

    @Inject
    LocationRegistry registry;

    @Test
    void aForcedDropThatWasDecidedForAnotherUrlDeletesNothing() {
        Api api = Api.local();
        String name = Api.uniqueName("moved");
        String path = "/external-locations/" + name;
        Location first = Location.parse("/" + name + "/first");
        Location second = Location.parse("/" + name + "/second");
        ok(api.classic().body(object("name", name, "url", first.toString())).post("/external-locations"));
        Permit<DeleteExternalLocation> permit =
                gate.admit(Caller.ANONYMOUS, new DeleteExternalLocation(new ExternalLocationName(name), true));
        ok(api.classic().body(object("url", second.toString())).patch(path));

        assertThat(registry.delete(permit, first)).isFalse();
        ok(api.classic().get(path));

        assertThat(registry.delete(permit, second)).isTrue();
        assertThat(api.classic().get(path).statusCode()).isEqualTo(404);
    }
}
