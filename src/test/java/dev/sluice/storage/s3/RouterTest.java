package dev.sluice.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.Location;
import dev.sluice.model.Name;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStorage;
import dev.sluice.model.TableType;
import dev.sluice.storage.ObjectStores;
import dev.sluice.storage.TestSettings;
import dev.sluice.storage.cloud.CloudKind;
import dev.sluice.storage.cloud.Router;
import dev.sluice.testing.Minio;
import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouterTest {
    private static final CloudIdentity OWN = IamRole.of(new RoleArn(Minio.ROLE), null);
    private static final CloudIdentity COVERING = IamRole.of(new RoleArn("arn:aws:iam::123456789012:role/other"), "id");
    private static final Location FILES = Location.parse("s3://lake/files");

    private final Map<String, String> settings = new Minio(1).settings();

    @Test
    void theNarrowestStoreServesALocation() {
        settings.putAll(new Minio(1).settings("narrow", "s3a://lake/t1/"));
        settings.putAll(Map.of("sluice.stores.rest.endpoint", "http://127.0.0.1:1"));
        Router<ConfiguredS3> router =
                TestStores.router(settings, location -> Optional.of(new CoveringIdentities.Cover("cover", COVERING)));

        assertThat(Stream.of("s3://lake/t1", "s3://lake/t1/a", "s3://lake/t10", "s3://lakes/t1"))
                .map(location ->
                        router.forCaller(Location.parse(location)).store().name())
                .containsExactly("narrow", "narrow", "lake", "rest");
    }

    @Test
    void callersGetAnExternalLocationsRoleExceptInTheDefaultStorage() {
        Router<ConfiguredS3> router =
                TestStores.router(settings, location -> Optional.of(new CoveringIdentities.Cover("cover", COVERING)));
        assertThat(router.forCaller(FILES).identity()).isEqualTo(COVERING);
        assertThat(router.forCaller(TableLayout.managedTable(TestSettings.DEFAULT_ROOT, UUID.randomUUID()))
                        .identity())
                .isEqualTo(OWN);
    }

    @Test
    void aDeletedCredentialDoesNotFallBackToTheStoresRole() {
        Router<ConfiguredS3> router =
                TestStores.router(settings, location -> Optional.of(new CoveringIdentities.Cover("cover", null)));
        assertThatThrownBy(() -> router.forCaller(FILES)).hasMessageContaining("lost its credential");
    }

    @Test
    void theServerTakesTheStoresRoleOnlyForManagedTables() {
        Router<ConfiguredS3> router =
                TestStores.router(settings, location -> Optional.of(new CoveringIdentities.Cover("cover", COVERING)));
        Location managed = TableLayout.managedTable(FILES, UUID.randomUUID());
        assertThat(router.forManagedTable(managed).identity()).isEqualTo(OWN);
        assertThat(router.forServer(managed).identity()).isEqualTo(COVERING);
        assertThat(router.forManagedTable(managed.parent()).identity()).isEqualTo(OWN);
        assertThat(router.forServer(FILES.child("tables/external")).identity()).isEqualTo(COVERING);
    }

    @Test
    void anExternalTableGetsItsLocationsRoleWhateverItsPathLooksLike() {
        Router<ConfiguredS3> router =
                TestStores.router(settings, location -> Optional.of(new CoveringIdentities.Cover("cover", null)));
        ObjectStores stores = new ObjectStores(List.of(new S3Kind(router, Clock.systemUTC())));
        UUID id = UUID.randomUUID();
        TableStorage storage =
                new TableStorage(TableType.EXTERNAL, TableStorage.DELTA, TableLayout.managedTable(FILES, id), null);

        assertThatThrownBy(() -> stores.open(TableState.staged(id, new Name("t"), storage, new Stamp("user", 0))))
                .hasMessageContaining("'cover' has lost its credential");
    }

    /** The reference server lays out its tables as Sluice does, and they can be adopted where they are. */
    @Test
    void anAdoptedTableGetsItsLocationsRoleWhateverItsPathLooksLike() {
        ObjectStores stores = new ObjectStores(
                List.of(new S3Kind(TestStores.router(settings, TestSettings.coveredBy(null)), Clock.systemUTC())));
        UUID id = UUID.randomUUID();
        Location lookalike = TableLayout.managedTable(FILES, UUID.randomUUID());

        assertThat(stores.openTable(TableLayout.managedTable(FILES, id), id)).isNotNull();
        assertThatThrownBy(() -> stores.openTable(lookalike, id)).hasMessageContaining("lost its credential");
        assertThatThrownBy(() -> stores.open(lookalike)).hasMessageContaining("lost its credential");
    }

    @Test
    void noCredentialOpensAStoreWithoutStsFromAbove() {
        settings.putAll(TestSettings.store("plain", "url", FILES + "/plain", "sts", "false"));
        CloudKind<?> kind = TestStores.kind(settings);

        assertThatThrownBy(() -> kind.checkExternalLocation(FILES, true)).hasMessageContaining("own keys");
        assertThatCode(() -> kind.checkExternalLocation(FILES.child("pla"), true))
                .doesNotThrowAnyException();
    }

    /** That store would go on vending, against its operator's intent. */
    @Test
    void anotherCloudsStoreCannotGoWithoutSts() {
        settings.putAll(TestSettings.store("google", "url", "gs://lake", "sts", "false"));

        assertThatThrownBy(() -> TestStores.router(settings))
                .hasMessageContainingAll("sluice.stores.google.url", "s3://");
    }

    @Test
    void theServerHasAnIdentityOnlyInAndAboveAStoreWithARole() {
        Map<String, String> stores = new Minio(1).settings("narrow", "s3://raw/a/b");
        stores.put("sluice.stores.narrow.role-arn", Minio.ROLE);
        stores.put("sluice.stores.rest.endpoint", "http://127.0.0.1:1");
        CloudKind<?> kind = TestStores.kind(stores);

        assertThat(Stream.of("s3://raw/a/b/c", "s3://raw/a", "s3://raw/a/bc", "s3://other/a"))
                .map(folder -> kind.hasOwnIdentityIn(Location.parse(folder)))
                .containsExactly(true, true, false, false);
    }

    @Test
    void aStoreWithoutStsTakesNoRole() {
        settings.put("sluice.stores.lake.sts", "false");
        assertThatThrownBy(() -> TestStores.router(settings)).hasMessageContaining("sluice.stores.lake.role-arn");

        settings.remove("sluice.stores.lake.role-arn");
        assertThat(TestStores.router(settings, TestSettings.coveredBy(COVERING))
                        .forServer(FILES)
                        .identity())
                .isEqualTo(CloudIdentity.SERVER);
    }

    @ParameterizedTest
    @CsvSource({
        "url, gs://lake, s3://",
        "url, lake, absolute",
        "url, '', which bucket",
        "role-arn, sluice, ARN",
        "secret-access-key, '', together",
        "endpoint, minio:9000, URL",
        "sts-endpoint, http://user:secret@127.0.0.1, URL",
        "url, file:///lake, no store",
        "region, eu west, name",
        "credential-lifetime, PT1M, PT15M",
        "timeout, PT0S, positive"
    })
    void aBadSettingIsRefusedByName(String setting, String value, String mention) {
        settings.put("sluice.stores.lake." + setting, value);
        assertThatThrownBy(() -> TestStores.router(settings))
                .hasMessageContainingAll("sluice.stores.lake." + setting, mention);
    }

    @Test
    void twoStoresCannotShareAUrl() {
        settings.putAll(new Minio(1).settings("twin", "s3://lake/"));
        assertThatThrownBy(() -> TestStores.router(settings)).hasMessageContainingAll("lake", "twin");
    }

    @Test
    void everySettingCanBeAnEnvironmentVariable() {
        Map<String, String> variables = new HashMap<>();
        Map.ofEntries(
                        Map.entry("URL", "s3://lake"),
                        Map.entry("REGION", "eu-west-1"),
                        Map.entry("ROLE_ARN", Minio.ROLE),
                        Map.entry("EXTERNAL_ID", "id"),
                        Map.entry("ENDPOINT", "http://127.0.0.1:1"),
                        Map.entry("STS_ENDPOINT", "http://127.0.0.1:2"),
                        Map.entry("PATH_STYLE", "false"),
                        Map.entry("KMS", "true"),
                        Map.entry("ACCESS_KEY_ID", "key"),
                        Map.entry("SECRET_ACCESS_KEY", "secret"),
                        Map.entry("CREDENTIAL_LIFETIME", "PT2H"),
                        Map.entry("TIMEOUT", "PT9S"))
                .forEach((name, value) -> variables.put("SLUICE_STORES_LAKE_" + name, value));
        Map<String, S3Settings.Store> stores = new SmallRyeConfigBuilder()
                .withMapping(S3Settings.class)
                .withSources(new EnvConfigSource(variables, 300))
                .build()
                .getConfigMapping(S3Settings.class)
                .stores();

        assertThat(stores).containsOnlyKeys("lake");
        S3Settings.Store store = stores.get("lake");
        assertThat(Stream.of(
                                store.url(),
                                store.roleArn(),
                                store.externalId(),
                                store.endpoint(),
                                store.stsEndpoint(),
                                store.pathStyle(),
                                store.kms(),
                                store.accessKeyId(),
                                store.secretAccessKey(),
                                Optional.of(store.region()),
                                Optional.of(store.credentialLifetime()),
                                Optional.of(store.timeout()))
                        .map(value -> value.orElseThrow().toString()))
                .containsExactlyInAnyOrderElementsOf(variables.values());
    }
}
