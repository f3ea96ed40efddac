package dev.sluice.catalog.table;

import dev.sluice.access.Authorizer.Question;
import dev.sluice.access.DeltaAction.ListTables;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.catalog.Batches;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.RequestBudget;
import dev.sluice.catalog.TableSummary;
import dev.sluice.model.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;

/** Lists a schema's tables. Summaries show which ones the caller may see, and only those are read whole, a few at a time. */
final class TableListing implements Iterator<ScopedTable> {
    /** Neighbouring tables that one statement reads. */
    private static final class Range {
        final String afterKey;
        final List<String> keys = new ArrayList<>();
        long bytes;

        Range(String afterKey) {
            this.afterKey = afterKey;
        }
    }

    private final Gate gate;
    private final DeltaBackend backend;
    private final RequestBudget budget;
    private final Permit<ListTables> permit;

    private final Deque<Range> ranges = new ArrayDeque<>();
    private final Queue<Scope> tables = new ArrayDeque<>();
    private String summarizedKey;
    private boolean hasMore = true;

    TableListing(Gate gate, DeltaBackend backend, RequestBudget budget, Permit<ListTables> permit, String afterKey) {
        this.gate = gate;
        this.backend = backend;
        this.budget = budget;
        this.permit = permit;
        this.summarizedKey = afterKey;
    }

    @Override
    public boolean hasNext() {
        while (tables.isEmpty() && (hasMore || !ranges.isEmpty())) {
            if (ranges.isEmpty()) {
                planRanges();
            } else {
                read(ranges.remove());
            }
        }
        return !tables.isEmpty();
    }

    @Override
    public ScopedTable next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return ScopedTable.of(tables.remove());
    }

    private void planRanges() {
        List<TableSummary> batch = backend.summarizeTables(permit, summarizedKey, Batches.SIZE);
        hasMore = batch.size() >= Batches.SIZE;
        List<Scope> candidates = gate.possiblyVisible(batch, table -> question(table.scope())).stream()
                .map(TableSummary::scope)
                .toList();
        if (!batch.isEmpty() && candidates.stream().allMatch(table -> table.table() != null)) {
            tables.addAll(gate.needsTableState() ? gate.visible(candidates, this::question) : candidates);
            summarizedKey = key(batch.get(batch.size() - 1).scope());
            return;
        }
        Set<String> wanted = candidates.stream().map(TableListing::key).collect(Collectors.toSet());
        Range range = null;
        for (TableSummary table : batch) {
            String key = key(table.scope());
            if (wanted.contains(key)) {
                if (range == null || range.bytes + table.metadataBytes() > RequestBudget.SMALL_TABLE_BYTES) {
                    range = new Range(summarizedKey);
                    ranges.add(range);
                }
                range.keys.add(key);
                range.bytes += table.metadataBytes();
            } else {
                range = null;
            }
            summarizedKey = key;
        }
    }

    /** The authorizer decides again, on the tables as they now are. */
    private void read(Range range) {
        budget.reserveForTable(range.bytes);
        List<Scope> found = backend.listTables(permit, range.afterKey, range.keys.size());
        tables.addAll(gate.visible(found, this::question));
        List<String> keys = found.stream().map(TableListing::key).toList();
        if (!keys.equals(range.keys)) {
            // Tables have come or gone since the summaries were read, so the other ranges could skip or repeat some.
            ranges.clear();
            hasMore = !keys.isEmpty();
            summarizedKey = hasMore ? keys.get(keys.size() - 1) : summarizedKey;
        }
    }

    private Question question(Scope table) {
        return new Question(
                new ReadTable(permit.action().target().table(table.leaf().name())), table);
    }

    private static String key(Scope table) {
        return Text.fold(table.leaf().name());
    }
}
