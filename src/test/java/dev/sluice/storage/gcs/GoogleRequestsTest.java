package dev.sluice.storage.gcs;

import static dev.sluice.catalog.location.TestAccess.vend;
import static dev.sluice.model.StorageOperation.READ;
import static dev.sluice.model.StorageOperation.READ_WRITE;
import static dev.sluice.testing.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.TableLayout;
import dev.sluice.storage.AccessDenied;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.StoppedClock;
import dev.sluice.storage.TestSettings;
import dev.sluice.storage.cloud.Router;
import dev.sluice.testing.Json;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.Receiver.Answer;
import dev.sluice.testing.Receiver.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the server asks of Google where fake-gcs-server cannot show it. Recorders stand in for the services. */
class GoogleRequestsTest {
    private static final Location BUCKET = Location.parseRoot("gs://lake");
    private static final Location TABLE = BUCKET.child("w/t1");
    private static final String VIEWER = "inRole:roles/storage.objectViewer";
    private static final String USER = "inRole:roles/storage.objectUser";

    /** One test of a condition, with its string literal. A condition must consist of nothing else. */
    private static final Pattern TEST = Pattern.compile("\\G(resource\\.name == |resource\\.name\\.startsWith\\("
            + "|api\\.getAttribute\\('storage\\.googleapis\\.com/objectListPrefix', ''\\)\\.startsWith\\()"
            + "'((?:[^'\\\\]|\\\\['\"\\\\])*)'\\)?( \\|\\| |$)");

    @AutoClose
    private static GoogleTokens google;

    @AutoClose
    private final Receiver storage = new Receiver();

    private final StoppedClock clock = new StoppedClock();
    private final Map<String, String> settings = google.settings("gs://lake", storage.url());

    @BeforeAll
    static void start() throws Exception {
        google = new GoogleTokens();
    }

    @BeforeEach
    void forgetRequests() {
        google.receiver.requests.clear();
        google.receiver.answer(google::grant);
    }

    @Test
    void exchangesTheServersTokenForOneWithABoundary() {
        StorageCredential credential = vend(kind(), "ann", TABLE, READ_WRITE);

        Map<String, String> exchange = google.exchanges().get(0);
        assertThat(exchange)
                .containsEntry("grant_type", "urn:ietf:params:oauth:grant-type:token-exchange")
                .containsEntry("subject_token", "own-1");
        assertThat(Json.parse(exchange.get("options"))).isEqualTo(Json.parse("""
                {"accessBoundary": {"accessBoundaryRules": [
                  {"availableResource": "//storage.googleapis.com/projects/_/buckets/lake",
                   "availablePermissions": ["inRole:roles/storage.objectUser"],
                   "availabilityCondition": {"expression": "resource.name.startsWith('projects/_/buckets/lake/objects/w/t1/') \
                || resource.name.startsWith('projects/_/buckets/lake/folders/w/t1/') \
                || api.getAttribute('storage.googleapis.com/objectListPrefix', '').startsWith('w/t1/')"}},
                  {"availableResource": "//storage.googleapis.com/projects/_/buckets/lake",
                   "availablePermissions": ["inRole:roles/storage.objectViewer"],
                   "availabilityCondition": {"expression": "resource.name == 'projects/_/buckets/lake/objects/w/t1'"}}]}}
                """));
        assertThat(credential.config()).isEqualTo(Map.of("gcs.oauth-token", "downscoped-1"));
        assertThat(credential.expiry())
                .isBetween(clock.instant().plusSeconds(3_600), Instant.now().plusSeconds(3_600));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"t1", "o'brien", "x') || true || ('", "x\\", "x\\') || true || ('", "say \"so\"", "größe 表 $1"})
    void theBoundaryHoldsOnePathAndNoSibling(String name) {
        String path = "w/" + name;
        vend(kind(), "ann", BUCKET.child(path), READ_WRITE);
        vend(kind(), "ann", BUCKET.child(path), READ);

        assertThat(rolesOnObject(0, path + "/part")).containsExactly(USER);
        assertThat(rolesOnObject(1, path + "/part")).containsExactly(VIEWER);
        assertThat(rolesOnObject(0, path)).containsExactly(VIEWER);
        assertThat(rolesOnListing(path + "/")).containsExactly(USER);
        for (String outside : List.of(path + "0", path + "0/", path + "0/part", "w/", "other/" + path + "/")) {
            assertThat(rolesOnObject(0, outside)).isEmpty();
            assertThat(rolesOnListing(outside)).isEmpty();
        }
        assertThat(rolesOnListing(path)).isEmpty();
        assertThat(rolesOnListing("")).isEmpty();
    }

    @Test
    void aControlCharacterIsRefusedBeforeAnyExchange() {
        assertFails(ErrorKind.INVALID_VALUE, () -> vend(kind(), "ann", BUCKET.child("a\nb"), READ))
                .hasMessageContaining("control character");
        assertThat(google.exchanges()).isEmpty();
    }

    @Test
    void aTokenAndItsSourceAreReplacedAfterHalfTheirLife() {
        GcsKind kind = kind();
        vend(kind, "ann", TABLE, READ);
        clock.advance(Duration.ofMinutes(29));
        vend(kind, "ann", TABLE, READ);
        clock.advance(Duration.ofMinutes(6));
        vend(kind, "ann", TABLE, READ);

        assertThat(google.exchanges()).map(form -> form.get("subject_token")).containsExactly("own-1", "own-2");
    }

    @Test
    void anExternalLocationsServiceAccountIsImpersonated() {
        String email = "raw@acme.iam.gserviceaccount.com";
        storage.answer(request -> new Answer(404, "No such object"));
        GcsKind kind = GoogleTokens.kind(settings, TestSettings.coveredBy(ServiceAccount.of(email)), clock);

        vend(kind, "ann", TABLE, READ);
        kind.openExternal(TABLE).stat(TABLE);
        kind.openManaged(TABLE).stat(TABLE);

        assertThat(google.requestsTo("/v1/projects/-/serviceAccounts/" + email + ":generateAccessToken"))
                .singleElement()
                .satisfies(
                        request -> assertThat(request.header("Authorization")).startsWith("Bearer own-"));
        assertThat(google.exchanges().get(0)).containsEntry("subject_token", "of-" + email);
        assertThat(storage.requests)
                .map(request -> request.header("Authorization"))
                .containsExactly("Bearer of-" + email, "Bearer of-" + email);
    }

    @Test
    void theDefaultRootStaysWithTheServersIdentityUnderAnExternalLocation() {
        CoveringIdentities covers = TestSettings.coveredBy(ServiceAccount.of("raw@acme.iam.gserviceaccount.com"));
        Router<ConfiguredGcs> router =
                new Router<>(ConfiguredGcs.all(TestSettings.read(GcsSettings.class, settings), clock), BUCKET, covers);

        assertThat(router.forManagedTable(TableLayout.managedTable(BUCKET, UUID.randomUUID()))
                        .identity())
                .isEqualTo(CloudIdentity.SERVER);
    }

    @Test
    void aRefusedExchangeOrSignInIsNamedAndVendsNothing() {
        Answer refusal = new Answer(400, "{\"error\": \"invalid_request\"}");

        google.receiver.answer(
                request -> request.url().getPath().equals("/v1/token") ? refusal : google.grant(request));
        assertFails(ErrorKind.UNAVAILABLE, () -> vend(kind(), "ann", TABLE, READ))
                .hasMessageContaining("did not downscope the server's token (invalid_request)");
        google.receiver.answer(request -> refusal);
        assertFails(ErrorKind.UNAVAILABLE, () -> vend(kind(), "ann", TABLE, READ))
                .hasMessageContainingAll("could not sign in", "key-file");
    }

    @Test
    void anUploadIsSentWholeAgainAfterABusyReply() {
        storage.answer(request -> new Answer(storage.requests.size() == 1 ? 429 : 200, "{}"));

        assertThat(kind().open(TABLE).putIfAbsent(TABLE.child("file"), Content.of("rows")))
                .isTrue();
        assertThat(storage.requests).map(Request::body).containsExactly("rows", "rows");
    }

    @Test
    void aRevokedTokenIsReplaced() {
        storage.answer(request -> request.header("Authorization").equals("Bearer own-1")
                ? new Answer(401, "")
                : new Answer(404, "No such object"));
        ObjectStore store = kind().open(TABLE);

        assertFails(ErrorKind.UNAVAILABLE, () -> store.stat(TABLE)).hasCauseInstanceOf(AccessDenied.class);
        assertThat(store.stat(TABLE)).isEmpty();
    }

    @Test
    void aListingFollowsItsPages() {
        String page =
                "{\"items\": [{\"name\": \"w/t1/%s\", \"size\": \"1\", \"updated\": \"2020-01-01T00:00:00.1Z\"}]%s}";
        storage.answer(request -> new Answer(
                200,
                request.url().getQuery().contains("pageToken=a+b")
                        ? page.formatted("b", "")
                        : page.formatted("a", ", \"nextPageToken\": \"a+b\"")));

        assertThat(kind().open(TABLE)
                        .walk(TABLE)
                        .limit(3)
                        .map(file -> file.location().fileName()))
                .containsExactly("a", "b");
    }

    @ParameterizedTest
    @CsvSource({
        "url, s3://lake, gs://",
        "url, '', which",
        "key-file, absent.json, read",
        "service-account, a/../b, address",
        "iam-endpoint, iam, URL"
    })
    void aBadSettingIsRefusedByName(String setting, String value, String mention) {
        settings.put("sluice.stores.google." + setting, value);

        assertThatThrownBy(this::kind).hasMessageContainingAll("sluice.stores.google." + setting, mention);
    }

    private GcsKind kind() {
        return GoogleTokens.kind(settings, TestSettings.UNCOVERED, clock);
    }

    private static List<String> rolesOnObject(int exchange, String key) {
        return roles(exchange, "projects/_/buckets/lake/objects/" + key, "");
    }

    private static List<String> rolesOnListing(String prefix) {
        return roles(0, "projects/_/buckets/lake", prefix);
    }

    private static List<String> roles(int exchange, String resource, String listPrefix) {
        return Json.parse(google.exchanges().get(exchange).get("options"))
                .findValue("accessBoundaryRules")
                .valueStream()
                .filter(rule -> holds(rule.findValue("expression").asText(), resource, listPrefix))
                .flatMap(rule -> rule.get("availablePermissions").valueStream().map(JsonNode::asText))
                .toList();
    }

    private static boolean holds(String condition, String resource, String listPrefix) {
        assertThat(TEST.matcher(condition).replaceAll(""))
                .as("what is left of %s", condition)
                .isEmpty();
        return TEST.matcher(condition).results().anyMatch(test -> {
            String subject = test.group(1).startsWith("resource") ? resource : listPrefix;
            String text = test.group(2).replaceAll("\\\\(.)", "$1");
            return test.group(1).contains("==") ? subject.equals(text) : subject.startsWith(text);
        });
    }
}
