package dev.sluice.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.catalog.location.CoveringRoles;
import dev.sluice.model.Location;
import dev.sluice.model.Role;
import dev.sluice.model.RoleArn;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.testing.Minio;
import dev.sluice.testing.Race;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.Receiver.Answer;
import dev.sluice.testing.Receiver.Request;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the server asks of STS. MinIO ignores roles, external ids and session names, so a recorder stands in for it. */
class AssumeRoleTest {
    private static final Location TABLE = Location.parse("s3://lake/t1");
    private static final String ROLE = "arn:aws-cn:iam::123456789012:role/lake";

    private final List<Map<String, String>> requests = new CopyOnWriteArrayList<>();
    private final Map<String, String> settings = new HashMap<>();
    private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");
    private volatile Role covering;
    private final Receiver sts = new Receiver();
    private Router router;
    private S3Vendor vendor;

    @BeforeEach
    void start() {
        sts.answer(this::grantFortyMinutes);
        settings.putAll(new Minio(sts.port()).settings());
        settings.put("sluice.stores.lake.role-arn", ROLE);
        settings.put("sluice.stores.lake.credential-lifetime", "PT2H");
        router = TestStores.router(
                settings,
                location -> Optional.ofNullable(covering).map(role -> new CoveringRoles.Cover("cover", role)));
        vendor = new S3Vendor(router, new Sessions(new Clock() {
            @Override
            public Instant instant() {
                return now;
            }

            @Override
            public ZoneId getZone() {
                return ZoneOffset.UTC;
            }

            @Override
            public Clock withZone(ZoneId zone) {
                throw new UnsupportedOperationException();
            }
        }));
    }

    @AfterEach
    void stop() {
        router.close();
        sts.close();
    }

    @Test
    void namesTheRoleTheCallerAndThePartitionAndReportsTheExpiryThatWasGranted() {
        StorageCredential credential =
                vendor.vend("Zoë O'Neil@example.com" + "x".repeat(100), TABLE, StorageOperation.READ);

        Map<String, String> request = requests.get(0);
        assertThat(request)
                .containsEntry("RoleArn", ROLE)
                .containsEntry("DurationSeconds", "7200")
                .doesNotContainKey("ExternalId");
        assertThat(request.get("RoleSessionName"))
                .startsWith("sluice-Zo__O_Neil@example.com")
                .hasSize(64);
        assertThat(request.get("Policy")).contains("arn:aws-cn:s3:::lake/t1/*").doesNotContain("kms");
        assertThat(credential.expiry()).isEqualTo(now.plus(Duration.ofMinutes(40)));
        assertThat(credential.toString()).doesNotContain("hush");
    }

    @Test
    void aSessionIsSharedForHalfItsLife() {
        assertThat(Set.copyOf(Race.run(8, runner -> vendor.vend("ann", TABLE, StorageOperation.READ))))
                .hasSize(1);
        now = now.plus(Duration.ofMinutes(20)).minusMillis(1);
        vendor.vend("ann", TABLE, StorageOperation.READ);
        assertThat(requests).hasSize(1);

        now = now.plusMillis(1);
        assertThat(vendor.vend("ann", TABLE, StorageOperation.READ).config()).containsEntry("s3.access-key-id", "key2");
    }

    @Test
    void noSessionIsSharedAcrossCallersOperationsLocationsOrCredentials() {
        vendor.vend("a b", TABLE, StorageOperation.READ);
        vendor.vend("a_b", TABLE, StorageOperation.READ);
        vendor.vend("a b", TABLE, StorageOperation.READ_WRITE);
        vendor.vend("a b", TABLE.child("below"), StorageOperation.READ);
        for (String externalId : List.of("first", "second")) {
            covering = new Role(new RoleArn(ROLE), externalId);
            vendor.vend("a b", TABLE, StorageOperation.READ);
        }
        assertThat(requests)
                .map(request -> request.get("ExternalId"))
                .containsExactly(null, null, null, null, "first", "second");
    }

    private Answer grantFortyMinutes(Request request) {
        requests.add(Stream.of(request.body().split("&"))
                .map(field -> field.split("=", 2))
                .collect(Collectors.toMap(
                        field -> field[0], field -> URLDecoder.decode(field[1], StandardCharsets.UTF_8))));
        return new Answer(200, """
                <AssumeRoleResponse><AssumeRoleResult><Credentials>
                  <AccessKeyId>key%d</AccessKeyId><SecretAccessKey>hush</SecretAccessKey><SessionToken>hush</SessionToken>
                  <Expiration>%s</Expiration>
                </Credentials></AssumeRoleResult></AssumeRoleResponse>
                """.formatted(requests.size(), now.plus(Duration.ofMinutes(40))));
    }
}
