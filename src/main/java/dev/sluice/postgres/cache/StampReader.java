package dev.sluice.postgres.cache;

import static java.util.Objects.requireNonNull;

import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.sql.StatementBatcher;
import dev.sluice.postgres.sql.StatementBatchers;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads stamps for all waiting requests in one statement, which starts after the last of them has asked. So no answer is older
 * than its request.
 */
@Singleton
public final class StampReader {
    /** A row for the access stamp, one for each table and one for each export. Joined, they would cost a fifth more. */
    private static final String READ = """
            select null::uuid as id, stamp, date_part('epoch', now()) as seconds, null as mark from access_stamp where only_row
            union all select id, stamp, null, null from tables where id = any (:ids::uuid[])
            union all select table_id, null, null, %s from exports x where table_id = any (:ids::uuid[]) and not removing
            """.formatted(ExportMarks.ONE);

    private record Row(
            @Nullable UUID tableId,
            @Nullable UUID stamp,
            double seconds,
            @Nullable String mark) {}

    private final Database database;
    private final Function<Optional<UUID>, Stamps> forBlockedThreads;
    private final StampThread forEventLoops = new StampThread(this::run);

    StampReader(Database database, StatementBatchers batchers) {
        this.database = database;
        this.forBlockedThreads = batchers.ofChecks(new StatementBatcher.Work<>() {
            @Override
            public Stamps alone(Optional<UUID> tableId) {
                return run(tableId.stream());
            }

            @Override
            public Map<Integer, Stamps> together(List<Optional<UUID>> tableIds) {
                Stamps stamps = run(tableIds.stream().flatMap(Optional::stream));
                return IntStream.range(0, tableIds.size())
                        .boxed()
                        .collect(Collectors.toMap(place -> place, place -> stamps));
            }
        });
    }

    /** The access stamp, and the table's if one is given. */
    Stamps read(@Nullable UUID tableId) {
        return forBlockedThreads.apply(Optional.ofNullable(tableId));
    }

    /** The same for an event loop. The answer is empty if the reader is held up. */
    CompletableFuture<Optional<Stamps>> readLater(@Nullable UUID tableId, Executor loop) {
        return forEventLoops.read(tableId, loop);
    }

    @PreDestroy
    void stop() {
        forEventLoops.stop();
    }

    private Stamps run(Stream<UUID> ids) {
        List<Row> rows = database.sql(READ)
                .bind("ids", ids.collect(Collectors.toSet()))
                .list(row -> new Row(
                        row.getObject("id", UUID.class),
                        row.getObject("stamp", UUID.class),
                        row.getDouble("seconds"),
                        row.getString("mark")));
        Map<UUID, String> marks = new HashMap<>();
        for (Row row : rows) {
            if (row.tableId() != null && row.mark() != null) {
                marks.merge(row.tableId(), row.mark(), ExportMarks::join);
            }
        }
        Row access = null;
        Map<UUID, Stamps.OfTable> tables = new HashMap<>();
        for (Row row : rows) {
            if (row.tableId() == null) {
                access = row;
            } else if (row.stamp() != null) {
                tables.put(row.tableId(), new Stamps.OfTable(row.stamp(), marks.getOrDefault(row.tableId(), "")));
            }
        }
        return new Stamps(requireNonNull(requireNonNull(access).stamp()), (long) (1000 * access.seconds()), tables);
    }
}
