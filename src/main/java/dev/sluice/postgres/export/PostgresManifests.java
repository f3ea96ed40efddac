package dev.sluice.postgres.export;

import dev.sluice.export.Cursor;
import dev.sluice.export.Export;
import dev.sluice.export.ExportLedger;
import dev.sluice.export.symlink.ManifestDigest;
import dev.sluice.export.symlink.ManifestLedger;
import dev.sluice.postgres.sql.Database;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Stores the digests of manifests, and when they are next checked. All times come from the database's clock. */
@Singleton
@DefaultBean
record PostgresManifests(Database database, ExportLedger exports) implements ManifestLedger {
    private static final String DIGESTS = "select partition, size, sha256 from manifest_digests where export_id = :id";

    private static final String STORE = """
            insert into manifest_digests (export_id, partition_key, partition, size, sha256)
            select :id, sha256(convert_to(partition, 'UTF8')), partition, size, sha256
            from unnest(:partitions::text[], :sizes::integer[], :hashes::text[]) as changed (partition, size, sha256)
            on conflict (export_id, partition_key) do update set size = excluded.size, sha256 = excluded.sha256
            where manifest_digests.sha256 <> excluded.sha256
            """;

    private static final String DELETE = """
            delete from manifest_digests
            where export_id = :id and partition_key = any (array(
                select sha256(convert_to(partition, 'UTF8')) from unnest(:partitions::text[]) as emptied (partition)))
            """;

    private static final String DUE_CHECKS = """
            select id, table_id from exports
            where format = 'SYMLINK' and check_due_at <= now() and error is null and not removing
            order by check_due_at limit :limit
            """;

    @Override
    public Optional<ManifestDigest> digest(UUID exportId, String partition) {
        return database.sql(DIGESTS + " and partition_key = sha256(convert_to(:partition, 'UTF8'))")
                .bind("id", exportId)
                .bind("partition", partition)
                .first(PostgresManifests::readDigest);
    }

    @Override
    public Map<String, ManifestDigest> digests(UUID exportId) {
        return database
                .sql(DIGESTS)
                .bind("id", exportId)
                .list(row -> Map.entry(row.getString("partition"), readDigest(row)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public boolean move(Export seen, Cursor cursor, Map<String, ManifestDigest> changed, Set<String> emptied) {
        return database.transaction(() -> {
            if (!exports.move(seen, cursor)) {
                return false;
            }
            database.sql(STORE)
                    .bind("id", seen.id())
                    .bind("partitions", changed.keySet())
                    .bind(
                            "sizes",
                            changed.values().stream().map(ManifestDigest::size).toList())
                    .bind(
                            "hashes",
                            changed.values().stream()
                                    .map(ManifestDigest::sha256)
                                    .toList())
                    .execute();
            if (!emptied.isEmpty()) {
                database.sql(DELETE)
                        .bind("id", seen.id())
                        .bind("partitions", emptied)
                        .execute();
            }
            return true;
        });
    }

    @Override
    public void requestCheck(UUID exportId) {
        database.sql("update exports set check_due_at = now() where id = :id")
                .bind("id", exportId)
                .execute();
    }

    @Override
    public Optional<Instant> checkDueSince(UUID exportId) {
        return database.sql("select check_due_at from exports where id = :id and check_due_at <= now()")
                .bind("id", exportId)
                .first(row ->
                        row.getObject("check_due_at", OffsetDateTime.class).toInstant());
    }

    @Override
    public void finishCheck(UUID exportId, Instant dueSince, Duration untilNext) {
        database.sql(
                        "update exports set check_due_at = now() + :untilNext::interval where id = :id and check_due_at = :dueSince")
                .bind("id", exportId)
                .bind("dueSince", dueSince.atOffset(ZoneOffset.UTC))
                .bind("untilNext", untilNext)
                .execute();
    }

    @Override
    public List<DueCheck> dueChecks(int most) {
        return database.sql(DUE_CHECKS)
                .bind("limit", most)
                .list(row -> new DueCheck(row.getObject("id", UUID.class), row.getObject("table_id", UUID.class)));
    }

    private static ManifestDigest readDigest(ResultSet row) throws SQLException {
        return new ManifestDigest(row.getInt("size"), row.getString("sha256"));
    }
}
