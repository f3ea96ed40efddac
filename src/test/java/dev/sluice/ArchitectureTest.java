package dev.sluice;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.rest.KebabCase;
import dev.sluice.rest.SnakeCase;
import java.time.Clock;
import java.time.Instant;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The layout that docs/architecture.md describes. */
class ArchitectureTest {
    private static final JavaClasses SERVER = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.sluice");

    private static final String MODEL = "dev.sluice.model..";
    private static final String ACCESS = "dev.sluice.access..";
    private static final String CATALOG = "dev.sluice.catalog..";
    private static final String POSTGRES = "dev.sluice.postgres..";
    private static final String REST = "dev.sluice.rest..";

    @Test
    void theInnerPackagesDependOnlyInward() {
        onlyUses(MODEL, MODEL);
        onlyUses(ACCESS, ACCESS, MODEL);
        onlyUses(CATALOG, CATALOG, ACCESS, MODEL);
    }

    @Test
    void noPackagesDependOnEachOther() {
        slices().matching("dev.sluice.(*)..").should().beFreeOfCycles().check(SERVER);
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
                .haveNameMatching(".*(Purging|Pruning)")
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
        onlyUsedIn(REST, "jakarta.ws.rs..", "dev.sluice.rest.*..");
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
    void deltaKernelStaysInLog() {
        onlyUsedIn("dev.sluice.log..", "io.delta..");
    }

    @Test
    void onlyTheGateMakesPermits() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Gate.class)
                .should()
                .callConstructorWhere(DescribedPredicate.describe(
                        "it makes a permit", call -> call.getTargetOwner().isEquivalentTo(Permit.class)))
                .check(SERVER);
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
