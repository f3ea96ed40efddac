package dev.sluice.storage.azure;

import static dev.sluice.catalog.location.TestAccess.vend;
import static dev.sluice.model.StorageOperation.READ;
import static dev.sluice.model.StorageOperation.READ_WRITE;
import static dev.sluice.testing.Refusals.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.azure.core.util.Context;
import com.azure.storage.common.sas.SasProtocol;
import com.azure.storage.file.datalake.implementation.util.DataLakeSasImplUtil;
import com.azure.storage.file.datalake.models.UserDelegationKey;
import com.azure.storage.file.datalake.sas.DataLakeServiceSasSignatureValues;
import com.azure.storage.file.datalake.sas.PathSasPermission;
import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.model.CatalogException;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.storage.AccessDenied;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.StoppedClock;
import dev.sluice.storage.TestSettings;
import dev.sluice.testing.Receiver;
import dev.sluice.testing.Receiver.Answer;
import dev.sluice.testing.Receiver.Request;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the server signs, and what it asks of Azure where Azurite cannot show it. A recorder stands in for both services. */
class AzureRequestsTest {
    private static final String URL = "abfss://lake@acme.dfs.core.windows.net";
    private static final Location TABLE = Location.parse(URL + "/w/t1");
    private static final String OTHER = "33333333-3333-3333-3333-333333333333";
    private static final String KEY = Base64.getEncoder().encodeToString(new byte[] {1, 2, 3, 4});

    @AutoClose
    private static LoopbackTls tls;

    @AutoClose
    private final Receiver entra = new Receiver(tls.context());

    @AutoClose
    private final Receiver storage = new Receiver(tls.context());

    private final StoppedClock clock = new StoppedClock();
    private final Map<String, String> settings = Entra.settings(URL, storage.url() + "/acme", entra);
    private volatile Instant keyExpiry = clock.instant().plus(Duration.ofHours(2));

    @BeforeAll
    static void trustLoopback() throws Exception {
        tls = new LoopbackTls();
    }

    @BeforeEach
    void grant() {
        entra.answer(Entra::grant);
        storage.answer(request -> xml(200, """
                <UserDelegationKey><SignedOid>%s</SignedOid><SignedTid>%s</SignedTid><SignedStart>2020-01-01T00:00:00Z</SignedStart>
                <SignedExpiry>%s</SignedExpiry><SignedService>b</SignedService><SignedVersion>2025-07-05</SignedVersion>
                <Value>%s</Value></UserDelegationKey>
                """.formatted(Entra.CLIENT, Entra.TENANT, keyExpiry, KEY)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            w/tables/id/_table | READ_WRITE | racwdlm | 4
            t1                 | READ       | rl      | 1
            o'brien/a b+c&d=e  | READ       | rl      | 2
            größe/表            | READ       | rl      | 2
            t%31/50%           | READ       | rl      | 2
            """)
    void signsExactlyTheDirectoryAsTheSdkDoes(
            String path, StorageOperation operation, String permissions, String depth) {
        StorageCredential credential =
                vend(kind(), "ann", Location.parseRoot(URL).child(path), operation);

        String token = credential.secret("azure.sas-token");
        Map<String, String> sas = Receiver.fieldsOf(token);
        assertThat(sas)
                .containsEntry("sr", "d")
                .containsEntry("sdd", depth)
                .containsEntry("sp", permissions)
                .containsEntry("spr", "https")
                .containsEntry(
                        "st", clock.instant().minus(Duration.ofMinutes(5)).toString())
                .containsEntry("se", clock.instant().plus(Duration.ofHours(1)).toString())
                .containsEntry("se", credential.expiry().toString())
                .containsEntry("sig", signature(sas, "/blob/acme/lake/" + path));
        assertThat(token).isEqualTo(signedBySdk(path, sas));
    }

    @Test
    void oneKeySignsForHalfItsLife() {
        AzureKind kind = kind();
        StorageCredential first = vend(kind, "ann", TABLE, READ);
        clock.advance(Duration.ofMinutes(29));
        assertThat(vend(kind, "ann", TABLE, READ)).isEqualTo(first);
        assertThat(vend(kind, "ann", TABLE, READ_WRITE).config()).isNotEqualTo(first.config());

        clock.advance(Duration.ofMinutes(30));
        assertThat(vend(kind, "ann", TABLE, READ).expiry())
                .isEqualTo(clock.instant().plus(Duration.ofHours(1)));
        assertThat(storage.requests)
                .singleElement()
                .satisfies(request -> assertThat(request.body()).contains("<Expiry>" + keyExpiry + "<"));

        clock.advance(Duration.ofMinutes(1));
        vend(kind, "ann", TABLE.child("other"), READ);
        assertThat(storage.requests).hasSize(2);
    }

    @Test
    void aSasEndsNoLaterThanItsKey() {
        keyExpiry = clock.instant().plus(Duration.ofMinutes(20));

        assertThat(vend(kind(), "ann", TABLE, READ).expiry()).isEqualTo(keyExpiry);
    }

    @Test
    void aNameThatAzureWouldShortenIsRefused() {
        assertFails(ErrorKind.INVALID_VALUE, () -> vend(kind(), "ann", Location.parse(TABLE + "./part"), READ))
                .hasMessageContaining("dot");
    }

    @ParameterizedTest
    @ValueSource(strings = {"export.", "export./file", "..\\t2\\file"})
    void theServerSendsNoNameThatAzureWouldTakeForAnother(String path) {
        ObjectStore store = kind().open(TABLE);
        Location other = TABLE.child(path);

        List.<ThrowingCallable>of(
                        () -> store.requireUsable(other),
                        () -> store.stat(other),
                        () -> store.read(other),
                        () -> store.put(other, Content.of("x")),
                        () -> store.walk(other),
                        () -> store.delete(other),
                        () -> store.deleteFolder(other))
                .forEach(call -> assertFails(ErrorKind.INVALID_VALUE, call).hasMessageContaining("for another"));
        assertThat(storage.requests).isEmpty();
    }

    @Test
    void aConnectionThatBreaksAfterTheFirstBlockIsAnOutage() throws IOException {
        String block = "x".repeat(2 << 20);
        storage.answer(request -> {
            if (storage.requests.size() > 1) {
                throw new IllegalStateException("Closes the connection without a reply");
            }
            String range = "bytes 0-" + (block.length() - 1) + "/" + 2 * block.length();
            return new Answer(206, block, Map.of("Content-Range", range, "ETag", "\"1\""));
        });

        try (InputStream bytes = kind().open(TABLE).read(TABLE.child("file"))) {
            assertThat(bytes.readNBytes(block.length())).hasSize(block.length());
            assertFails(ErrorKind.UNAVAILABLE, bytes::read).hasMessageContaining("unreachable");
        }
    }

    @Test
    void anotherApplicationGetsTheFederatedTokenAndNeverTheStoresSecret(@TempDir Path folder) throws IOException {
        CoveringIdentities other = TestSettings.coveredBy(new CloudIdentity(
                ServicePrincipal.TYPE, Map.of("directory_id", Entra.TENANT, "application_id", OTHER), null));
        assertFails(ErrorKind.UNAVAILABLE, () -> vend(Entra.kind(settings, other, clock), "ann", TABLE, READ))
                .hasMessageContaining("could not sign in");
        settings.put(
                "sluice.stores.azure.federated-token-file",
                Files.writeString(folder.resolve("token"), "of-the-pod").toString());

        vend(kind(), "ann", TABLE, READ);
        vend(Entra.kind(settings, other, clock), "ann", TABLE, READ);

        assertThat(entra.requests)
                .map(Request::form)
                .extracting(
                        form -> form.get("client_id"),
                        form -> form.get("client_secret"),
                        form -> form.get("client_assertion"))
                .containsExactly(tuple(Entra.CLIENT, "hush", null), tuple(OTHER, null, "of-the-pod"));
    }

    @Test
    void aRefusedSignInIsNamedAsTheCause() {
        entra.answer(request ->
                new Answer(401, "{\"error\": \"invalid_client\", \"error_description\": \"AADSTS7000215\"}"));

        assertFails(ErrorKind.UNAVAILABLE, () -> kind().open(TABLE).stat(TABLE.child("file")))
                .hasMessageContainingAll("could not sign in", "client-secret")
                .satisfies(failure -> assertThat(CatalogException.rootCause(failure))
                        .contains("AADSTS7000215")
                        .doesNotContain("hush"));
    }

    @Test
    void onlyTheCodesOfATakenNameLoseAPutIfAbsent() {
        ObjectStore store = kind().open(TABLE);

        storage.answer(request -> error(412, "ConditionNotMet"));
        assertThat(store.putIfAbsent(TABLE.child("file"), Content.of("x"))).isFalse();
        storage.answer(request -> error(409, "ContainerBeingDeleted"));
        assertFails(ErrorKind.UNAVAILABLE, () -> store.putIfAbsent(TABLE.child("file"), Content.of("x")))
                .hasMessageContaining("ContainerBeingDeleted");
    }

    @Test
    void anUploadIsSentWholeAgainAfterABusyReply() {
        storage.answer(request -> storage.requests.size() == 1 ? error(503, "ServerBusy") : new Answer(201, ""));

        assertThat(kind().open(TABLE).putIfAbsent(TABLE.child("file"), Content.of("rows")))
                .isTrue();
        assertThat(storage.requests).map(Request::body).containsExactly("rows", "rows");
    }

    @Test
    void aListingFollowsItsPagesAndFailsIfOneDoes() {
        String page = """
                <EnumerationResults><Blobs><Blob><Name>w/t1/%s</Name><Properties><Content-Length>1</Content-Length>
                <Last-Modified>Wed, 01 Jan 2020 00:00:00 GMT</Last-Modified></Properties></Blob></Blobs>
                <NextMarker>%s</NextMarker></EnumerationResults>
                """;
        ObjectStore store = kind().open(TABLE);
        Function<Answer, Function<Request, Answer>> endingWith = last -> request ->
                request.url().getQuery().contains("marker=more") ? last : xml(200, page.formatted("a", "more"));

        storage.answer(endingWith.apply(xml(200, page.formatted("b", ""))));
        assertThat(store.walk(TABLE).map(file -> file.location().fileName())).containsExactly("a", "b");
        storage.answer(endingWith.apply(error(403, "AuthorizationFailure")));
        assertFails(ErrorKind.UNAVAILABLE, () -> store.walk(TABLE).toList()).hasCauseInstanceOf(AccessDenied.class);
    }

    @Test
    void theCheckOfAStoreSendsOnlyTheSas() {
        AzureKind kind = kind();
        StorageCredential credential = vend(kind, "ann", TABLE, READ);
        storage.answer(request -> error(404, "BlobNotFound"));

        kind.openWith(credential, TABLE).orElseThrow().stat(TABLE);

        Request probe = storage.requests.get(1);
        assertThat(probe.header("Authorization")).isNull();
        assertThat(Receiver.fieldsOf(probe.url().getRawQuery()))
                .isEqualTo(Receiver.fieldsOf(credential.secret("azure.sas-token")));
    }

    @ParameterizedTest
    @CsvSource({
        "url, abfss://lake@acme.blob.core.windows.net, dfs",
        "url, abfss://lake, dfs",
        "url, s3://lake, abfss://",
        "url, '', which",
        "endpoint, http://127.0.0.1:1, TLS",
        "tenant-id, '', client-secret"
    })
    void aBadSettingIsRefusedByName(String setting, String value, String mention) {
        settings.put("sluice.stores.azure." + setting, value);

        assertThatThrownBy(this::kind).hasMessageContainingAll("sluice.stores.azure.", setting, mention);
    }

    private AzureKind kind() {
        return Entra.kind(settings, TestSettings.UNCOVERED, clock);
    }

    /** The string to sign of a user-delegation SAS, built without the SDK, which might otherwise decode or trim the path unnoticed. */
    private static String signature(Map<String, String> sas, String resource) {
        String signed = Stream.of(
                        ("sp st se resource skoid sktid skt ske sks skv saoid suoid scid skdutid sduoid sip spr sv sr"
                                        + " snapshot ses srh srq rscc rscd rsce rscl rsct")
                                .split(" "))
                .map(field -> field.equals("resource") ? resource : sas.getOrDefault(field, ""))
                .collect(Collectors.joining("\n"));
        return Base64.getEncoder()
                .encodeToString(new HmacUtils(
                                HmacAlgorithms.HMAC_SHA_256, Base64.getDecoder().decode(KEY))
                        .hmac(signed));
    }

    private String signedBySdk(String path, Map<String, String> sas) {
        UserDelegationKey key = new UserDelegationKey()
                .setSignedObjectId(Entra.CLIENT)
                .setSignedTenantId(Entra.TENANT)
                .setSignedStart(OffsetDateTime.parse("2020-01-01T00:00:00Z"))
                .setSignedExpiry(keyExpiry.atOffset(ZoneOffset.UTC))
                .setSignedService("b")
                .setSignedVersion("2025-07-05")
                .setValue(KEY);
        DataLakeServiceSasSignatureValues values = new DataLakeServiceSasSignatureValues(
                        OffsetDateTime.parse(sas.get("se")), PathSasPermission.parse(sas.get("sp")))
                .setStartTime(OffsetDateTime.parse(sas.get("st")))
                .setProtocol(SasProtocol.HTTPS_ONLY);
        return new DataLakeSasImplUtil(values, "lake", path, true).generateUserDelegationSas(key, "acme", Context.NONE);
    }

    private static Answer xml(int status, String body) {
        return new Answer(status, body, Map.of("Content-Type", "application/xml"));
    }

    private static Answer error(int status, String code) {
        return new Answer(status, "", Map.of("x-ms-error-code", code));
    }
}
