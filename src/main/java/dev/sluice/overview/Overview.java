package dev.sluice.overview;

import dev.sluice.access.Authorizer.Question;
import dev.sluice.access.Caller;
import dev.sluice.access.DiscoveryAction.ReadOverview;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.access.Target;
import dev.sluice.catalog.RequestBudget;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableState;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a caller the first few entries on each topic that it may see. */
@Singleton
public record Overview(Gate gate, OverviewStore store, RequestBudget budget) {
    private static final int MAX_EXAMINED = 100;
    private static final int MAX_SHOWN = 8;

    /**
     * One entry.
     *
     * @param object the table or the catalog, by its name
     * @param updated the table's last change
     */
    public record Entry(
            Topic topic,
            Target object,
            String subject,
            @Nullable Stamp updated) {}

    /** {@code complete} is false if there were more concerns than are examined, so that some of the caller's may be missing. */
    public record Summary(List<Entry> concerns, boolean complete, List<Entry> changedLately) {}

    public Summary read(Caller caller) {
        Permit<ReadOverview> permit = gate.admit(caller, new ReadOverview(new Target.Metastore()));
        List<Entry> concerns = new ArrayList<>();
        boolean complete = true;
        for (Topic topic : EnumSet.complementOf(EnumSet.of(Topic.CHANGED_LATELY))) {
            List<OverviewStore.Finding> findings = store.find(permit, topic, MAX_EXAMINED);
            complete &= findings.size() < MAX_EXAMINED;
            concerns.addAll(firstVisible(permit, topic, findings));
        }
        List<OverviewStore.Finding> changed = store.find(permit, Topic.CHANGED_LATELY, MAX_EXAMINED);
        return new Summary(concerns, complete, firstVisible(permit, Topic.CHANGED_LATELY, changed));
    }

    private List<Entry> firstVisible(Permit<ReadOverview> permit, Topic topic, List<OverviewStore.Finding> findings) {
        return findings.stream()
                .flatMap(finding -> ifVisible(permit, topic, finding))
                .limit(MAX_SHOWN)
                .toList();
    }

    private Stream<Entry> ifVisible(Permit<ReadOverview> permit, Topic topic, OverviewStore.Finding finding) {
        budget.reserveForTable(finding.metadataBytes());
        List<Scope> found = store.scopeOf(permit, finding.objectId()).stream().toList();
        return gate.visible(found, scope -> new Question(topic.readOn(scope), scope)).stream()
                .map(scope -> {
                    TableState table = scope.table();
                    return new Entry(
                            topic,
                            topic.readOn(scope).target(),
                            finding.subject(),
                            table == null ? null : table.updated());
                });
    }
}
