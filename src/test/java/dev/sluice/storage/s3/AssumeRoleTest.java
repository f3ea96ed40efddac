package dev.sluice.storage.s3;

import static dev.sluice.catalog.location.TestAccess.vend;
import static dev.sluice.testing.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.catalog.location.TestAccess;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.StoppedClock;
import dev.sluice.storage.cloud.Router;
import dev.sluice.testing.CapturedLog;
import dev.sluice.testing.Json;
import dev.sluice.testing.Minio;
import dev.sluice.testing.Race;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.Receiver.Answer;
import dev.sluice.testing.Receiver.Request;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the server asks of STS. MinIO ignores roles, external ids and session names, so a recorder stands in for it. */
class AssumeRoleTest {
    private static final Location TABLE = Location.parse("s3://lake/t1");
    private static final String ROLE = "arn:aws-cn:iam::123456789012:role/lake";

    private final List<Map<String, String>> requests = new CopyOnWriteArrayList<>();
    private final Map<String, String> settings = new HashMap<>();
    private final StoppedClock clock = new StoppedClock();
    private volatile CloudIdentity covering;
    private final Receiver sts = new Receiver();
    private S3Kind kind;

    @BeforeEach
    void start() {
        sts.answer(this::grantFortyMinutes);
        settings.putAll(new Minio(sts.port()).settings());
        settings.put("sluice.stores.lake.role-arn", ROLE);
        settings.put("sluice.stores.lake.credential-lifetime", "PT2H");
        Router<ConfiguredS3> router = TestStores.router(
                settings,
                location -> Optional.ofNullable(covering).map(role -> new CoveringIdentities.Cover("cover", role)));
        kind = new S3Kind(router, clock);
    }

    @AfterEach
    void stop() {
        kind.close();
        sts.close();
    }

    @Test
    void namesTheRoleTheCallerAndThePartitionAndReportsTheExpiryThatWasGranted() {
        StorageCredential credential =
                vend(kind, "Zoë O'Neil@example.com" + "x".repeat(100), TABLE, StorageOperation.READ);

        Map<String, String> request = requests.get(0);
        assertThat(request)
                .containsEntry("RoleArn", ROLE)
                .containsEntry("DurationSeconds", "7200")
                .doesNotContainKey("ExternalId");
        assertThat(request.get("RoleSessionName"))
                .startsWith("sluice-Zo__O_Neil@example.com")
                .hasSize(64);
        assertThat(request.get("Policy")).contains("arn:aws-cn:s3:::lake/t1/*").doesNotContain("kms");
        assertThat(credential.expiry()).isEqualTo(clock.instant().plus(Duration.ofMinutes(40)));
        assertThat(credential.toString()).doesNotContain("hush");
    }

    @Test
    void aSessionIsSharedForHalfItsLife() {
        assertThat(Set.copyOf(Race.run(8, runner -> vend(kind, "ann", TABLE, StorageOperation.READ))))
                .hasSize(1);
        clock.advance(Duration.ofMinutes(20).minusMillis(1));
        vend(kind, "ann", TABLE, StorageOperation.READ);
        assertThat(requests).hasSize(1);

        clock.advance(Duration.ofMillis(1));
        assertThat(vend(kind, "ann", TABLE, StorageOperation.READ).config()).containsEntry("s3.access-key-id", "key2");
    }

    @Test
    void noSessionIsSharedAcrossCallersOperationsLocationsOrCredentials() {
        vend(kind, "a b", TABLE, StorageOperation.READ);
        vend(kind, "a_b", TABLE, StorageOperation.READ);
        vend(kind, "a b", TABLE, StorageOperation.READ_WRITE);
        vend(kind, "a b", TABLE.child("below"), StorageOperation.READ);
        for (String externalId : List.of("first", "second")) {
            covering = IamRole.of(new RoleArn(ROLE), externalId);
            vend(kind, "a b", TABLE, StorageOperation.READ);
        }
        assertThat(requests)
                .map(request -> request.get("ExternalId"))
                .containsExactly(null, null, null, null, "first", "second");
    }

    @Test
    void theBarePathIsListedForAManagedTableAndOtherwiseOnlyByASetting() {
        kind.vend(List.of(TestAccess.of("ann", TABLE, StorageOperation.READ, true)));
        vend(kind, "ann", TABLE, StorageOperation.READ);
        settings.put("sluice.stores.lake.list-bare-path", "true");
        vend(TestStores.kind(settings), "ann", TABLE, StorageOperation.READ);

        assertThat(requests)
                .map(request ->
                        Json.parse(request.get("Policy")).findValue("s3:prefix").toString())
                .containsExactly("[\"t1\",\"t1/*\"]", "\"t1/*\"", "[\"t1\",\"t1/*\"]");
    }

    @Test
    void anExistingTableWhosePolicyHasNoRoomForTheBarePathGoesWithoutIt() {
        Location table = TABLE.child("x".repeat(340));

        kind.vend(List.of(TestAccess.of("ann", table, StorageOperation.READ_WRITE, true)));

        assertThat(Json.parse(requests.get(0).get("Policy"))
                        .findValue("s3:prefix")
                        .asText())
                .isEqualTo(table.key() + "/*");
        assertFails(ErrorKind.INVALID_VALUE, () -> kind.requireVendable(table)).hasMessageContaining("too long");
    }

    @Test
    void aFullPackedPolicyNamesSessionTagsAndLogsWhatStsSaid() {
        sts.answer(request -> new Answer(400, """
                <ErrorResponse><Error><Code>PackedPolicyTooLarge</Code>
                <Message>Packed policy consumes 113% of allotted space</Message></Error></ErrorResponse>
                """));

        try (CapturedLog log = new CapturedLog(S3Kind.class.getName(), Level.WARNING, "%s")) {
            assertFails(ErrorKind.INVALID_VALUE, () -> vend(kind, "ann", TABLE, StorageOperation.READ))
                    .hasMessageContainingAll("session tags", "EKS Pod Identity", "too long");
            assertThat(log.lines()).singleElement().asString().contains("113% of allotted space");
        }
    }

    @Test
    void aConditionalPutThatMeetsAnotherWriteIsRetried() {
        Answer conflict = new Answer(409, "<Error><Code>ConditionalRequestConflict</Code></Error>");
        Queue<Answer> puts = new ConcurrentLinkedQueue<>(List.of(conflict, new Answer(412, "")));
        sts.answer(request -> switch (request.method()) {
            case "PUT" -> Objects.requireNonNullElse(puts.poll(), conflict);
            case "GET" -> new Answer(404, "<Error><Code>NoSuchKey</Code></Error>");
            default -> grantFortyMinutes(request);
        });
        ObjectStore store = kind.open(TABLE);

        assertThat(store.putIfAbsent(TABLE.child("file"), Content.of("x"))).isFalse();
        assertFails(ErrorKind.UNAVAILABLE, () -> store.putIfAbsent(TABLE.child("file"), Content.of("x")))
                .hasMessageContaining("busy");
    }

    private Answer grantFortyMinutes(Request request) {
        requests.add(request.form());
        return new Answer(200, """
                <AssumeRoleResponse><AssumeRoleResult><Credentials>
                  <AccessKeyId>key%d</AccessKeyId><SecretAccessKey>hush</SecretAccessKey><SessionToken>hush</SessionToken>
                  <Expiration>%s</Expiration>
                </Credentials></AssumeRoleResult></AssumeRoleResponse>
                """.formatted(requests.size(), clock.instant().plus(Duration.ofMinutes(40))));
    }
}
