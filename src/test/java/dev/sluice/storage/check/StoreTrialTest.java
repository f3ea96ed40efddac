package dev.sluice.storage.check;

import static dev.sluice.model.StorageOperation.READ;
import static dev.sluice.model.StorageOperation.READ_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.catalog.location.TestAccess;
import dev.sluice.model.Location;
import dev.sluice.model.StorageCredential;
import dev.sluice.model.StorageOperation;
import dev.sluice.storage.Content;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.StoreKind;
import dev.sluice.storage.TestSettings;
import dev.sluice.storage.check.StoreReport.Outcome;
import dev.sluice.storage.check.StoreReport.Step;
import dev.sluice.storage.cloud.CloudKind;
import dev.sluice.storage.s3.TestStores;
import dev.sluice.testing.Minio;
import dev.sluice.testing.ServerProcess;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The check on MinIO, with one fault at a time. */
class StoreTrialTest {
    private final Minio minio = Minio.shared();
    private final Location folder = Location.parse(minio.newFolder());
    private final Map<String, String> settings = minio.settings();

    @AutoClose
    private final CloudKind<?> kind = TestStores.kind(settings);

    @Test
    void aSoundStorePassesEveryStepAndIsLeftEmpty() {
        assertThat(new StoreTrial(kind, folder, this::vend).run(true))
                .hasSize(18)
                .allMatch(step -> step.outcome() == Outcome.PASSED);
        assertThat(kind.open(folder).walk(folder)).isEmpty();
    }

    @Test
    void aCredentialThatReachesTooFarFailsTheRefusals() {
        assertThat(failed(kind, (table, operation, managed) -> vend(folder, READ_WRITE, managed)))
                .map(Step::name)
                .containsExactly(
                        "be refused a read of a sibling",
                        "be refused a listing of a sibling",
                        "be refused a write to a sibling",
                        "be refused a write as a reader");
        assertThat(kind.open(folder).walk(folder)).isEmpty();
    }

    @Test
    void aServerThatMayNotWriteIsToldThePermission() {
        ObjectStore readOnly = kind.openWith(vend(folder, READ, true), folder).orElseThrow();

        assertThat(failed(replacing(StoreKind.class, kind, "open", arguments -> readOnly), this::vend))
                .singleElement()
                .satisfies(step -> assertThat(step.remedy()).contains("s3:PutObject"));
    }

    @Test
    void aRoleThatCannotBeAssumedIsNotTakenForAMissingPermissionToWrite() {
        settings.put("sluice.stores.lake.secret-access-key", "not-the-secret");

        assertThat(failed(TestStores.kind(settings), this::vend))
                .singleElement()
                .satisfies(step ->
                        assertThat(step.remedy()).contains("sts:AssumeRole").doesNotContain("s3:PutObject"));
    }

    @Test
    void wrongKeysAreNotTakenForAMissingPermission() {
        settings.remove("sluice.stores.lake.role-arn");
        settings.putAll(TestSettings.store("lake", "sts", "false", "secret-access-key", "not-the-secret"));

        assertThat(failed(TestStores.kind(settings), this::vend))
                .singleElement()
                .satisfies(step -> {
                    assertThat(step.problem()).contains("refused the server's keys (SignatureDoesNotMatch)");
                    assertThat(step.remedy()).isNull();
                });
    }

    @Test
    void aStoreThatIgnoresTheConditionOfAPutFails() {
        ObjectStore sound = kind.open(folder);
        ObjectStore careless = replacing(ObjectStore.class, sound, "putIfAbsent", arguments -> {
            sound.put((Location) arguments[0], (Content) arguments[1]);
            return true;
        });

        assertThat(failed(replacing(StoreKind.class, kind, "open", arguments -> careless), this::vend))
                .singleElement()
                .satisfies(step -> assertThat(step.problem()).contains("lose commits"));
    }

    @Test
    void anOutageDoesNotPassForARefusal() {
        Steps steps = new Steps(kind);

        steps.refused(
                "read",
                () -> TestStores.kind(new Minio(ServerProcess.freePort()).settings())
                        .open(folder)
                        .stat(folder));

        assertThat(steps.toList()).extracting(Step::outcome, Step::remedy).containsExactly(tuple(Outcome.FAILED, null));
    }

    private List<Step> failed(StoreKind checked, StoreTrial.Vendor vendor) {
        return new StoreTrial(checked, folder, vendor)
                .run(true).stream()
                        .filter(step -> step.outcome() == Outcome.FAILED)
                        .toList();
    }

    private StorageCredential vend(Location table, StorageOperation operation, boolean managed) {
        return kind.vend(List.of(TestAccess.of("admin", table, operation, managed)))
                .get(0);
    }

    private static <T> T replacing(Class<T> type, T real, String name, Function<Object[], Object> replacement) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) ->
                        method.getName().equals(name) ? replacement.apply(arguments) : method.invoke(real, arguments)));
    }
}
