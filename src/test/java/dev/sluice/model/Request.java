package dev.sluice.model;

import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.standard;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.SampleTables.columns;
import static dev.sluice.testing.SampleTables.protocolWith;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.testing.SampleTables;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/**
 * A random update, right or wrong, that can be aimed at a table in any state.
 *
 * @param commitAhead how far its commit lies beyond the latest version, if it has one
 * @param publishedAhead the same for its backfill report
 */
record Request(Integer commitAhead, Integer publishedAhead, Etag etag, MetadataEdit edit) {
    enum Etag {
        NONE,
        CURRENT,
        STALE
    }

    private static final Map<String, JsonNode> DOMAINS = Map.of(
            Domains.CLUSTERING,
            object(Domains.CLUSTERING_COLUMNS, array(array("region"))),
            Domains.ROW_TRACKING,
            object(Domains.HIGH_WATER_MARK, 7),
            "example",
            object("key", "value"));

    TableUpdate against(TableState table) {
        long latest = table.log().latest().version();
        return new TableUpdate(
                table.id(),
                switch (etag) {
                    case NONE -> null;
                    case CURRENT -> table.etag();
                    case STALE -> table.id() + "-stale";
                },
                edit,
                commitAhead == null ? null : SampleTables.commit(Math.max(1, latest + commitAhead)),
                null,
                publishedAhead == null ? null : Math.max(0, latest + publishedAhead),
                null);
    }

    static Arbitrary<Request> any() {
        return Combinators.combine(
                        mostly(1, Arbitraries.of(-1, 0, 2)).injectNull(0.3),
                        Arbitraries.integers().between(-3, 2).injectNull(0.7),
                        mostly(Etag.NONE, Arbitraries.of(Etag.CURRENT, Etag.STALE)),
                        edits())
                .as(Request::new);
    }

    private static Arbitrary<MetadataEdit> edits() {
        Arbitrary<String> keys = mostly(
                "team",
                Arbitraries.of(
                        "tier", ManagedContract.TABLE_ID, "delta.enableInCommitTimestamps", "delta.checkpointPolicy"));
        Arbitrary<String> values = Arbitraries.of("true", "false", "v2");
        return Combinators.combine(
                        Arbitraries.of(columns(standard()), columns(struct(field("id", "long"))), columns(struct()))
                                .injectNull(0.8),
                        Arbitraries.of(List.<String>of(), List.of("region"), List.of("absent"))
                                .injectNull(0.8),
                        Arbitraries.of("one", "two")
                                .injectNull(0.3)
                                .map(MetadataEdit.Comment::new)
                                .injectNull(0.8),
                        mapEdits(keys, key -> values),
                        mostly(
                                        protocolWith("clustering", "domainMetadata", "rowTracking"),
                                        Arbitraries.of(protocolWith(), new Protocol(1, 2, Set.of(), Set.of())))
                                .injectNull(0.7),
                        mapEdits(
                                Arbitraries.of(new TreeSet<>(DOMAINS.keySet())),
                                key -> Arbitraries.just(DOMAINS.get(key))))
                .as(MetadataEdit::new);
    }

    private static <V> Arbitrary<MapEdit<V>> mapEdits(Arbitrary<String> keys, Function<String, Arbitrary<V>> values) {
        Arbitrary<MapEdit<V>> sets =
                keys.flatMap(key -> values.apply(key).map(value -> new MapEdit<>(Map.of(key, value), Set.of())));
        Arbitrary<MapEdit<V>> removals = keys.map(key -> new MapEdit<>(Map.of(), Set.of(key)));
        return mostly(MapEdit.none(), Arbitraries.oneOf(sets, removals));
    }

    private static <T> Arbitrary<T> mostly(T usual, Arbitrary<T> others) {
        return Arbitraries.frequencyOf(Tuple.of(2, Arbitraries.just(usual)), Tuple.of(1, others));
    }
}
