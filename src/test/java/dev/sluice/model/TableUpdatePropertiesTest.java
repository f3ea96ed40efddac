package dev.sluice.model;

import static dev.sluice.testing.SampleTables.LIMITS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.SampleTables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/** What holds of {@link TableUpdate#applyTo} after any history of right and wrong requests. */
@StatisticsReport(StatisticsReportMode.OFF)
class TableUpdatePropertiesTest {
    private static final String SEED = "20260101";
    private static final int TRIES = 200;
    private static final Stamp NOW = new Stamp("writer", 1);

    /** Either the change or the refusal is absent. */
    private record Step(TableState before, TableUpdate update, TableChange change, ErrorKind refusal) {
        TableState after() {
            return change == null ? before : change.after();
        }
    }

    @Provide
    Arbitrary<List<Request>> histories() {
        return Request.any().list().ofMinSize(10).ofMaxSize(40);
    }

    @Property(seed = SEED, tries = TRIES)
    void versionsAreRatifiedOnceAndInOrderAndListedUntilPublished(@ForAll("histories") List<Request> history) {
        List<StagedCommit> ratified = new ArrayList<>();
        int published = 0;
        for (Step step : accepted(history)) {
            if (step.update().commit() != null) {
                ratified.add(step.update().commit());
                assertThat(step.change().commit().version()).isEqualTo(ratified.size());
            }
            if (step.update().publishedVersion() != null) {
                published = Math.max(published, step.update().publishedVersion().intValue());
            }
            assertThat(step.after().log().latest().version()).isEqualTo(ratified.size());
            assertThat(step.after().log().unpublished())
                    .isEqualTo(ratified.subList(published, ratified.size()))
                    .hasSizeLessThanOrEqualTo(LIMITS.unpublishedCommits());
        }
    }

    @Property(seed = SEED, tries = TRIES)
    void aConflictIsReportedExactlyWhenTheVersionIsTakenAndBeforeAllElse(@ForAll("histories") List<Request> history) {
        for (Step step : play(history)) {
            StagedCommit commit = step.update().commit();
            boolean taken = commit != null
                    && commit.version() <= step.before().log().latest().version();

            assertThat(step.refusal() == ErrorKind.VERSION_CONFLICT).isEqualTo(taken);
            Statistics.collect(String.valueOf(step.refusal()));
        }
        Statistics.coverage(coverage -> Stream.of(
                        "null", "VERSION_CONFLICT", "REQUIREMENT_CONFLICT", "INVALID_VALUE", "BACKLOG_FULL")
                .forEach(outcome -> coverage.check(outcome).count(count -> count >= 20)));
    }

    @Property(seed = SEED, tries = TRIES)
    void theEtagFollowsTheMetadataAndTheRevisionAllButTheWatermark(@ForAll("histories") List<Request> history) {
        for (Step step : accepted(history)) {
            TableState before = step.before();
            TableState after = step.after();
            boolean sameMetadata = after.metadata().equals(before.metadata());
            boolean sameLog =
                    after.log().equals(before.log().publishedThrough(after.log().publishedVersion()));

            assertThat(step.update().etag()).isIn(null, before.etag());
            assertThat(after.etag().equals(before.etag())).isEqualTo(sameMetadata);
            assertThat(after.revision() - before.revision()).isEqualTo(sameMetadata && sameLog ? 0 : 1);
        }
    }

    @Property(seed = SEED, tries = TRIES)
    void anEditChangesWhatItNamesAndNothingElse(@ForAll("histories") List<Request> history) {
        for (Step step : accepted(history)) {
            MetadataEdit edit = step.update().edit();
            TableMetadata before = step.before().metadata();
            TableMetadata after = step.after().metadata();
            Map<String, String> properties = new HashMap<>(before.properties());
            edit.properties().remove().forEach(properties::remove);
            properties.putAll(edit.properties().set());

            assertThat(after.properties()).isEqualTo(properties);
            assertThat(after.columns()).isEqualTo(Objects.requireNonNullElse(edit.columns(), before.columns()));
            assertThat(after.protocol()).isEqualTo(Objects.requireNonNullElse(edit.protocol(), before.protocol()));
            assertThat(after.partitionColumns())
                    .isEqualTo(Objects.requireNonNullElse(edit.partitionColumns(), before.partitionColumns()));
            assertThat(after.comment())
                    .isEqualTo(
                            edit.comment() == null
                                    ? before.comment()
                                    : edit.comment().text());
            assertThat(after.domains()).doesNotContainKey(Domains.ROW_TRACKING);
        }
    }

    @Property(seed = SEED, tries = TRIES)
    void anEditAppliedAgainChangesNothing(@ForAll("histories") List<Request> history) {
        for (Step step : accepted(history)) {
            Request again =
                    new Request(null, null, Request.Etag.CURRENT, step.update().edit());

            assertThat(attempt(step.after(), again).change().after()).isEqualTo(step.after());
        }
    }

    @Property(seed = SEED, tries = TRIES)
    void noHistoryBreaksTheContractOrLeavesTheTableUnwritable(@ForAll("histories") List<Request> history) {
        for (Step step : accepted(history)) {
            TableState table = step.after();
            List<String> columns = table.metadata().columns().fields().findValuesAsText("name");

            assertThat(table.allProperties())
                    .containsAllEntriesOf(ManagedContract.STANDARD.requiredProperties(table.id()))
                    .containsEntry("delta.feature.catalogManaged", "supported");
            assertThat(columns).isNotEmpty();
            assertThat(table.metadata().partitionColumns()).isSubsetOf(columns);
            assertThat(table.metadata().clusteringColumns()).allMatch(path -> columns.contains(path.get(0)));
            assertThat(attempt(table, new Request(1, 0, Request.Etag.CURRENT, MetadataEdit.NONE))
                            .refusal())
                    .isNull();
        }
    }

    private static List<Step> accepted(List<Request> history) {
        return play(history).stream().filter(step -> step.refusal() == null).toList();
    }

    private static List<Step> play(List<Request> history) {
        List<Step> steps = new ArrayList<>();
        TableState table = SampleTables.created(SampleTables.staged("orders"));
        for (Request request : history) {
            Step step = attempt(table, request);
            steps.add(step);
            table = step.after();
        }
        return steps;
    }

    private static Step attempt(TableState table, Request request) {
        TableUpdate update = request.against(table);
        try {
            return new Step(table, update, update.applyTo(table, NOW, LIMITS), null);
        } catch (CatalogException e) {
            return new Step(table, update, null, e.kind());
        }
    }
}
