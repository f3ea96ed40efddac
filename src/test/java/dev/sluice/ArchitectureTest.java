package dev.sluice;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaConstructor.CONSTRUCTOR_NAME;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.sluice.access.Authorizer;
import dev.sluice.access.Caller;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.ScopeResolver;
import dev.sluice.adoption.HandoverStore;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.ObserverOrder;
import dev.sluice.catalog.TableObserver;
import dev.sluice.catalog.location.CredentialRegistry;
import dev.sluice.catalog.location.Credentials;
import dev.sluice.catalog.location.LocationRegistry;
import dev.sluice.catalog.location.StorageAccess;
import dev.sluice.catalog.namespace.MetastoreIdentity;
import dev.sluice.export.ExportStore;
import dev.sluice.hooks.file.HookFileStore;
import dev.sluice.http.CurrentCaller;
import dev.sluice.identity.GrantStore;
import dev.sluice.identity.IdentityStore;
import dev.sluice.rest.KebabCase;
import dev.sluice.rest.SnakeCase;
import dev.sluice.tasks.TaskRecords;
import jakarta.annotation.Priority;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The layout that docs/architecture.md describes. */
class ArchitectureTest {
    private static final JavaClasses SERVER = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sluice");

    private static final String MODEL = "dev.sluice.model..";
    private static final String ACCESS = "dev.sluice.access..";
    private static final String POSTGRES = "dev.sluice.postgres..";
    private static final String REST = "dev.sluice.rest..";

    /** From the top down. A package may use those in the rows below its own, and no other. */
    private static final List<List<String>> ROWS = List.of(
            List.of("cli", "launch"),
            List.of("console", "rest"),
            List.of("http", "postgres"),
            List.of(
                    "adoption",
                    "hooks",
                    "export",
                    "history",
                    "maintenance",
                    "mirror",
                    "overview",
                    "recovery",
                    "retention",
                    "search"),
            List.of("log"),
            List.of("storage", "identity", "tasks", "telemetry"),
            List.of("catalog"),
            List.of("access"),
            List.of("model"));

    @Test
    void everyPackageHasARow() {
        classes()
                .should()
                .resideInAnyPackage(packagesFromRow(0).toArray(String[]::new))
                .check(SERVER);
    }

    @Test
    void aPackageUsesOnlyTheRowsBelowItsOwn() {
        for (int row = 0; row < ROWS.size(); row++) {
            for (String name : ROWS.get(row)) {
                String user = "dev.sluice." + name + "..";
                onlyUses(
                        user,
                        Stream.concat(Stream.of(user), packagesFromRow(row + 1)).toArray(String[]::new));
            }
        }
    }

    @Test
    void theCommandLineIsOnlyAClient() {
        String cli = "dev.sluice.cli..";
        classes()
                .that()
                .resideInAPackage(cli)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        cli, "java..", "javax.net..", "picocli..", "com.fasterxml.jackson..", "org.jspecify..")
                .check(SERVER);
        onlyUsedIn(cli, "picocli..");
    }

    @Test
    void siblingsThatAreAlternativesKnowNothingOfEachOther() {
        for (String parent : List.of("rest", "storage")) {
            slices().matching("dev.sluice." + parent + ".(*)..")
                    .should()
                    .notDependOnEachOther()
                    .ignoreDependency(DescribedPredicate.alwaysTrue(), resideInAnyPackage("dev.sluice.storage.cloud"))
                    .check(SERVER);
        }
        for (String format :
                List.of("dev.sluice.export.delta..", "dev.sluice.export.symlink..", "dev.sluice.export.iceberg..")) {
            noClasses()
                    .that()
                    .resideInAPackage("dev.sluice.export..")
                    .and()
                    .resideOutsideOfPackage(format)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(format)
                    .check(SERVER);
        }
    }

    @Test
    void everyObserverHasAPlaceOfItsOwnInTheOrder() throws IllegalAccessException {
        List<Integer> places = new ArrayList<>();
        for (Field place : ObserverOrder.class.getFields()) {
            places.add(place.getInt(null));
        }
        assertThat(SERVER.get(TableObserver.class).getAllSubclasses())
                .map(observer -> observer.getAnnotationOfType(Priority.class).value())
                .doesNotHaveDuplicates()
                .containsExactlyInAnyOrderElementsOf(places);
    }

    @Test
    void theModelAndTheGateKnowNoFramework() {
        classes()
                .that()
                .resideInAnyPackage(MODEL, ACCESS)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(MODEL, ACCESS, "java..", "com.fasterxml.jackson..", "org.jspecify..")
                .check(SERVER);
    }

    @Test
    void theModelReadsNoFileClockOrRandomNumber() {
        noClasses()
                .that()
                .resideInAPackage(MODEL)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.net.http..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Clock.class, Random.class)
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(UUID.class, "randomUUID")
                .check(SERVER);
    }

    @Test
    void whatDeletesByAgeReadsNoClockOfItsOwnReplica() {
        noClasses()
                .that()
                .haveNameMatching(".*(Purging|Pruning)|dev.sluice.maintenance.*")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Clock.class)
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Instant.class, "now")
                .check(SERVER);
    }

    @Test
    void persistenceStaysInPostgres() {
        onlyUsedIn(
                POSTGRES,
                "java.sql..",
                "javax.sql..",
                "jakarta.persistence..",
                "jakarta.transaction..",
                "org.hibernate..",
                "io.quarkus.hibernate..",
                "org.postgresql..",
                "org.flywaydb..");
    }

    @Test
    void onlyTheLauncherKnowsWhichBackendRuns() {
        noClasses()
                .that()
                .resideOutsideOfPackages(POSTGRES, "dev.sluice.launch..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(POSTGRES)
                .check(SERVER);
    }

    @Test
    void resourcesAndWireRecordsStayInRest() {
        onlyUsedIn(REST, "dev.sluice.rest.*..");
        noClasses()
                .that()
                .resideOutsideOfPackages(REST, "dev.sluice.console..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jakarta.ws.rs..")
                .check(SERVER);
        classes()
                .that()
                .areAnnotatedWith(KebabCase.class)
                .or()
                .areAnnotatedWith(SnakeCase.class)
                .should()
                .resideInAPackage(REST)
                .check(SERVER);
    }

    @Test
    void deltaKernelAndParquetStayInLog() {
        onlyUsedIn("dev.sluice.log..", "io.delta..", "org.apache.parquet..", "org.apache.hadoop..");
    }

    @Test
    void eachCloudsLibraryStaysInItsFolder() {
        onlyUsedIn("dev.sluice.storage.s3", "software.amazon..", "dev.sluice.storage.s3");
        onlyUsedIn("dev.sluice.storage.azure", "com.azure..", "reactor..", "dev.sluice.storage.azure");
        onlyUsedIn("dev.sluice.storage.gcs", "com.google.auth..", "com.google.api..", "dev.sluice.storage.gcs");
    }

    @Test
    void icebergsLibraryStaysInItsExport() {
        onlyUsedIn("dev.sluice.export.iceberg..", "org.apache.iceberg..");
    }

    @Test
    void everyGateHasTheServersAuthorizerAndAudit() {
        assertThat(usersOf(Gate.class, CONSTRUCTOR_NAME)).containsOnly("Wiring", "RepeatedReads");
    }

    @Test
    void onlyTheGateResolvesATargetWithoutAPermit() {
        assertThat(usersOf(ScopeResolver.class, "resolve")).containsOnly("Gate", "DeltaBackend");
    }

    @Test
    void onlyBackgroundWorkAndRecoverySkipTheAuthorizer() {
        assertThat(usersOf(Gate.class, "admitSystem"))
                .containsOnly(
                        "Publishing",
                        "Marking",
                        "Purging",
                        "Gate",
                        "ExportHandler",
                        "ConversionHandler",
                        "HandoverCompletion",
                        "MaintainedTables",
                        "ExternalLogs",
                        "RollForward",
                        "LostTables");
        assertThat(usersOf(Gate.class, "readAsSystem")).containsOnly("AdoptionWatchTask", "CloneFiles");
    }

    @Test
    void onlyAuthenticationSaysWhoIsCalling() {
        assertThat(usersOf(Caller.class, "SYSTEM"))
                .containsOnly(
                        "Caller",
                        "Gate",
                        "DeltaBackend",
                        "ScopeCache",
                        "MaintenanceCommits",
                        "PolicyChecks",
                        "HookObserver",
                        "EventView");
        assertThat(usersOf(Caller.class, "ANONYMOUS"))
                .containsOnly("Caller", "CurrentCaller", "FirstStart", "SampleTable");
        assertThat(usersOf(Caller.Known.class, CONSTRUCTOR_NAME)).containsOnly("Caller");
        assertThat(usersOf(Caller.Named.class, CONSTRUCTOR_NAME)).containsOnly("BearerTokens", "LuaHooks");
        assertThat(usersOf(Caller.Token.class, CONSTRUCTOR_NAME)).containsOnly("BearerTokens");
        assertThat(usersOf(Caller.Outside.class, CONSTRUCTOR_NAME)).containsOnly("Issuer");
        assertThat(usersOf(CurrentCaller.class, "set")).containsOnly("Authentication", "Sessions");
    }

    @Test
    void onlyCredentialsDecidesWhatIsVended() {
        assertThat(usersOf(StorageAccess.class, CONSTRUCTOR_NAME)).containsOnly("Credentials");
        assertThat(usersOf(Credentials.class, "forExport")).containsOnly("Exports");
        assertThat(usersOf(Credentials.class, "forCheck")).containsOnly("StoreChecks");
    }

    @Test
    void listingsAskTheAuthorizerInBatches() {
        assertThat(usersOf(Authorizer.class, "decide")).containsOnly("Authorizer", "DefaultAuthorizer", "Gate");
        assertThat(usersOf(Gate.class, "shows")).isEmpty();
    }

    @Test
    void thePortsThatServeRequestsDemandAPermit() {
        Stream<Class<?>> ports = Stream.of(
                DeltaBackend.class,
                MetastoreIdentity.class,
                LocationRegistry.class,
                CredentialRegistry.class,
                IdentityStore.class,
                GrantStore.class,
                ExportStore.class,
                HandoverStore.class,
                HookFileStore.class,
                TaskRecords.class);

        assertThat(ports.flatMap(port -> Stream.of(port.getMethods())))
                .filteredOn(method -> !List.of(method.getParameterTypes()).contains(Permit.class))
                .map(method -> method.getDeclaringClass().getSimpleName() + "." + method.getName())
                .containsOnly("ScopeResolver.resolve", "IdentityStore.signingSalt", "HookFileStore.read");
    }

    @Test
    void theManualListsThePortsThatAnotherDatabaseMustImplement() throws IOException {
        String section = Files.readString(Path.of("docs/extending.md"))
                .split("## Replace the database", -1)[1]
                .split("\n## ", -1)[0];
        List<String> listed = Pattern.compile("(?m)^\\| `([\\w.]+)` \\|")
                .matcher(section)
                .results()
                .map(row -> "dev.sluice." + row.group(1))
                .toList();

        assertThat(SERVER.that(resideInAnyPackage(POSTGRES)).stream()
                        .flatMap(adapter -> adapter.getRawInterfaces().stream())
                        .map(port -> port.getEnclosingClass().orElse(port))
                        .distinct())
                .map(JavaClass::getName)
                .filteredOn(port -> port.startsWith("dev.sluice.") && !port.startsWith("dev.sluice.postgres."))
                .containsExactlyInAnyOrderElementsOf(listed);
    }

    /** The top-level classes that call, read or refer to a member of the type, or of any subtype. */
    private static Stream<String> usersOf(Class<?> type, String member) {
        return SERVER.stream()
                .flatMap(user -> user.getAccessesFromSelf().stream())
                .filter(access -> access.getName().equals(member)
                        && access.getTargetOwner().isAssignableTo(type))
                .map(access -> access.getOriginOwner().getName().replaceAll(".*\\.|\\$.*", ""));
    }

    private static Stream<String> packagesFromRow(int row) {
        return ROWS.stream().skip(row).flatMap(List::stream).map(name -> "dev.sluice." + name + "..");
    }

    private static void onlyUses(String user, String... ourPackages) {
        noClasses()
                .that()
                .resideInAPackage(user)
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("dev.sluice..").and(DescribedPredicate.not(resideInAnyPackage(ourPackages))))
                .check(SERVER);
    }

    private static void onlyUsedIn(String home, String... packages) {
        noClasses()
                .that()
                .resideOutsideOfPackage(home)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages)
                .check(SERVER);
    }
}
