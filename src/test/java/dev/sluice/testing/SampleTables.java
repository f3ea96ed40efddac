package dev.sluice.testing;

import static dev.sluice.testing.Columns.field;
import static dev.sluice.testing.Columns.standard;
import static dev.sluice.testing.Columns.struct;
import static dev.sluice.testing.Json.array;
import static dev.sluice.testing.Json.object;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Columns;
import dev.sluice.model.Domains;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.LogState;
import dev.sluice.model.ManagedContract;
import dev.sluice.model.MapEdit;
import dev.sluice.model.MetadataEdit;
import dev.sluice.model.MetadataEdit.Comment;
import dev.sluice.model.Name;
import dev.sluice.model.Protocol;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.Stamp;
import dev.sluice.model.TableChange;
import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.model.TableStorage;
import dev.sluice.model.TableUpdate;
import dev.sluice.model.Uniform;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Tables as the model's values, for tests below the REST layer. They have no files. */
public final class SampleTables {
    public static final Limits LIMITS = new Limits(100, 10, 100, 1000, 100_000, 1024, 3);

    private SampleTables() {}

    public static Stamp now() {
        return new Stamp("admin", System.currentTimeMillis());
    }

    public static Location unusedLocation() {
        return Location.parse(TestSchema.unusedLocation());
    }

    public static Columns columns(JsonNode struct) {
        return Columns.parse(JsonValue.root(struct), LIMITS);
    }

    public static TableState external(String name, Location location) {
        TableStorage storage = TableStorage.external(TableStorage.DELTA, location);
        return created(TableState.staged(UUID.randomUUID(), new Name(name), storage, now()));
    }

    public static TableState staged(String name) {
        UUID id = UUID.randomUUID();
        Location location = TableLayout.managedTable(unusedLocation(), id);
        return TableState.staged(id, new Name(name), TableStorage.managed(location, ManagedContract.STANDARD), now());
    }

    /** At version 0, with the least that the managed contract asks. */
    public static TableState created(TableState staged) {
        TableMetadata metadata = new TableMetadata(
                columns(standard()),
                List.of(),
                null,
                ManagedContract.STANDARD.requiredProperties(staged.id()),
                staged.isManaged() ? protocolWith() : new Protocol(1, 2, Set.of(), Set.of()),
                Map.of(),
                Map.of());
        return new TableDefinition(staged.name(), metadata, 1L, null).applyTo(staged, now(), LIMITS);
    }

    public static TableState withLog(TableState table, LogState log, long revision) {
        return new TableState(
                table.id(),
                table.status(),
                table.name(),
                table.owner(),
                table.storage(),
                table.metadata(),
                log,
                revision,
                table.metadataCounter(),
                table.created(),
                table.updated());
    }

    public static TableState dropped(TableState table, Stamp stamp) {
        return new TableState(
                table.id(),
                TableStatus.DROPPED,
                table.name(),
                table.owner(),
                table.storage(),
                table.metadata(),
                table.log(),
                table.revision() + 1,
                table.metadataCounter(),
                table.created(),
                stamp);
    }

    /** The managed contract's protocol, with these writer features added. */
    public static Protocol protocolWith(String... writerFeatures) {
        Protocol required = ManagedContract.STANDARD.requiredProtocol();
        Set<String> features = new HashSet<>(required.writerFeatures());
        features.addAll(List.of(writerFeatures));
        return new Protocol(
                required.minReaderVersion(), required.minWriterVersion(), required.readerFeatures(), features);
    }

    public static StagedCommit commit(long version) {
        String fileName = TableLayout.padded(version) + "." + UUID.randomUUID() + ".json";
        return new StagedCommit(version, 1000 + version, fileName, 200 + version, 3000 + version);
    }

    public static TableChange nextCommit(TableState table) {
        StagedCommit commit = commit(table.log().latest().version() + 1);
        return new TableUpdate(table.id(), null, MetadataEdit.NONE, commit, null, null, null)
                .applyTo(table, now(), LIMITS);
    }

    /** Leaves no part of the state at its default, so that a backend that loses one is found out. */
    public static TableChange commitChangingEverything(TableState table) {
        StagedCommit commit = commit(table.log().latest().version() + 1);
        Map<String, JsonNode> domains = Map.of(
                Domains.CLUSTERING, object(Domains.CLUSTERING_COLUMNS, array(array("größe"))),
                Domains.ROW_TRACKING, object(Domains.HIGH_WATER_MARK, 41));
        MetadataEdit edit = new MetadataEdit(
                columns(struct(field("größe", "decimal(10,2)"), field("day", "date"))),
                List.of("day"),
                new Comment("It's \"quoted\""),
                new MapEdit<>(Map.of("delta.universalFormat.enabledFormats", "iceberg"), Set.of()),
                protocolWith("clustering", "domainMetadata", "rowTracking"),
                new MapEdit<>(domains, Set.of()));
        Uniform uniform = new Uniform(table.location().child("metadata/v1.json"), commit.version(), 7, null);
        return new TableUpdate(table.id(), null, edit, commit, uniform, commit.version() - 1, null)
                .applyTo(table, new Stamp("writer", System.currentTimeMillis() + 1), LIMITS);
    }
}
