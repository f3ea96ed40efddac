package dev.sluice.mirror;

import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.DeltaAction.WriteTable;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target;
import dev.sluice.access.Target.TableId;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.Redaction;
import dev.sluice.catalog.SwapRetry;
import dev.sluice.catalog.table.ScopedTable;
import dev.sluice.log.read.DeltaLogs;
import dev.sluice.log.read.LogHead;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Limits;
import dev.sluice.model.LogPoint;
import dev.sluice.model.MetadataEdit;
import dev.sluice.model.TableChange;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.TableUpdate;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStores;
import dev.sluice.tasks.TaskQueue;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Brings an external Delta table's metadata up to date with its log. No observer is asked: the change has happened already,
 * so there is nothing to refuse.
 */
@Singleton
public record ExternalLogs(
        Gate gate,
        DeltaBackend backend,
        LogReadings readings,
        TaskQueue queue,
        DeltaLogs logs,
        ObjectStores stores,
        MirrorSettings settings,
        Limits limits,
        Clock clock) {
    private static final Logger LOG = Logger.getLogger(ExternalLogs.class);
    private static final Duration MIN_WAIT = Duration.ofSeconds(1);

    static boolean hasExternalLog(TableState table) {
        return table.isDelta() && !table.isManaged();
    }

    public Optional<LogReading> lastReading(Caller caller, Target table) {
        Permit<ReadTable> permit = requireExternalLog(gate.admit(caller, new ReadTable(table)));
        return readings.last(permit).map(reading -> reading.redacted(Redaction.of(gate, permit)));
    }

    /** Reads the log now, whether or not it seems to have changed. */
    public LogReading refresh(Caller caller, Target table) {
        return SwapRetry.untilSwapped(() -> {
            Permit<WriteTable> permit = requireExternalLog(gate.admit(caller, new WriteTable(table)));
            return read(permit, null).map(reading -> reading.redacted(Redaction.of(gate, permit)));
        });
    }

    /** Adds its log's metadata to a newly registered table, if the log can be read. */
    public ScopedTable completed(ScopedTable registered) {
        if (!settings.enabled() || !hasExternalLog(registered.table())) {
            return registered;
        }
        UUID id = registered.table().id();
        try {
            catchUp(id);
            return gate.admitSystem(new ReadTable(TableId.active(id)))
                    .map(permit -> new ScopedTable(registered.scope(), permit.table()))
                    .orElse(registered);
        } catch (CatalogException e) {
            // The table was created, so the request must succeed. The task that was queued with it tries again.
            LOG.warnf("The log of the new table %s was not read: %s", id, e.getMessage());
            return registered;
        }
    }

    Optional<TableState> find(UUID tableId) {
        return gate.admitSystem(new ReadTable(TableId.active(tableId))).map(Permit::table);
    }

    /** A table may be registered in a cloud that no server has settings for, so its task does not wait for one. */
    Optional<String> missingSetting(UUID tableId) {
        return find(tableId).map(TableState::location).filter(stores::supports).flatMap(stores::missingSetting);
    }

    /** Reads the log if it has changed. Does nothing if the table is gone, or has been adopted. */
    void catchUp(UUID tableId) {
        SwapRetry.untilSwapped(() -> gate.admitSystem(new WriteTable(TableId.active(tableId)))
                .filter(permit -> hasExternalLog(permit.table()))
                .map(permit -> read(permit, readings.last(permit).orElse(null)).map(reading -> true))
                .orElse(Optional.of(false)));
    }

    /** Nothing if the table changed meanwhile. */
    private Optional<LogReading> read(Permit<WriteTable> permit, @Nullable LogReading previous) {
        TableState table = permit.table();
        TableChange change = null;
        LogReading reading;
        try {
            if (!settings.enabled()) {
                // Recorded all the same, so that the table is on the schedule once reading is switched on.
                reading = new LogReading(
                        clock.millis(), null, null, "This server reads no logs (sluice.log-reading.enabled).");
            } else if (previous != null && isCurrent(table, previous)) {
                reading = new LogReading(clock.millis(), previous.version(), previous.fingerprint(), null);
            } else {
                LogHead head = logs.head(table);
                long version = head.latest().version();
                change = update(table, head).applyTo(table, permit.stamp(clock), limits);
                reading = new LogReading(clock.millis(), version, fingerprint(table, version), null);
            }
        } catch (CatalogException e) {
            reading = new LogReading(clock.millis(), null, null, e.getMessage());
            if (e.kind() != ErrorKind.NOT_FOUND && (previous == null || previous.problem() == null)) {
                LOG.warnf(
                        CatalogException.isExpected(e) ? null : e,
                        "The log of the external table %s cannot be read: %s",
                        table.id(),
                        e.getMessage());
            }
        }
        // A clone shows in a log that is new to the server, or brings its source's metadata with it.
        if (change != null
                && (previous == null
                        || previous.problem() != null
                        || !change.after().metadata().equals(table.metadata()))) {
            queue.add(table.id(), CloneSearch.TASK);
        }
        if (change != null && change.isRevision() && !backend.swap(permit, change, List.of())) {
            return Optional.empty();
        }
        readings.record(permit, reading, untilNext(table, reading));
        return Optional.of(reading);
    }

    /** The log decides all {@code delta.*} properties. Others may have been set only in the catalog, so they stay. */
    private TableUpdate update(TableState table, LogHead head) {
        boolean keepsComment = !head.metaData().hasNonNull("description");
        MetadataEdit edit = head.stated().wholeEditOf(table.metadata(), keepsComment, key -> key.startsWith("delta."));
        return new TableUpdate(table.id(), null, edit, null, null, null, head.latest());
    }

    /** Costs two {@code stat} calls, whereas a reading costs a listing and several reads. */
    private boolean isCurrent(TableState table, LogReading previous) {
        LogPoint applied = table.log().lastMetadataChange();
        return applied != null
                && Objects.equals(previous.version(), applied.version())
                && previous.fingerprint() != null
                && previous.fingerprint().equals(fingerprint(table, applied.version()))
                && fingerprint(table, applied.version() + 1) == null;
    }

    private @Nullable String fingerprint(TableState table, long version) {
        return stores.open(table)
                .stat(TableLayout.publishedCommit(table.location(), version))
                .map(file -> file.size() + "@" + file.modifiedAt())
                .orElse(null);
    }

    /** Some clients cannot use a table without columns, so its log is polled with a backoff that starts at a second. */
    private Duration untilNext(TableState table, LogReading reading) {
        if (reading.problem() == null || !table.metadata().columns().fields().isEmpty()) {
            return settings.interval();
        }
        Duration age = Duration.ofMillis(reading.readAt() - table.created().at());
        return Collections.min(List.of(settings.interval(), Collections.max(List.of(MIN_WAIT, age))));
    }

    private static <A> Permit<A> requireExternalLog(Permit<A> permit) {
        if (!hasExternalLog(permit.table())) {
            throw CatalogException.invalid(
                    "The table " + Text.quote(permit.table().name())
                            + " is not an external Delta table. Only those take their metadata from a log.");
        }
        return permit;
    }
}
