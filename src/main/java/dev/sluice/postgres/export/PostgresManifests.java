package dev.sluice.postgres.export;

import dev.sluice.export.Cursor;
import dev.sluice.export.Export;
import dev.sluice.export.ExportLedger;
import dev.sluice.export.symlink.ManifestDigest;
import dev.sluice.export.symlink.ManifestLedger;
import dev.sluice.postgres.sql.Sql;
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

/** Stores the digests of manifests, and when they are next checked. Every time is the database's. */
@Singleton
@DefaultBean
final class PostgresManifests implements ManifestLedger {
    private static final String DIGESTS = "select partition, size, sha256 from manifest_digests where export_id = ?";

    private static final String STORE = """
            insert into manifest_digests (export_id, partition_key, partition, size, sha256)
            select ?, sha256(convert_to(partition, 'UTF8')), partition, size, sha256
            from unnest(?::text[], ?::integer[], ?::text[]) as changed (partition, size, sha256)
            on conflict (export_id, partition_key) do update set size = excluded.size, sha256 = excluded.sha256
            where manifest_digests.sha256 <> excluded.sha256
            """;

    private static final String DELETE = """
            delete from manifest_digests
            where export_id = ? and partition_key = any (array(
                select sha256(convert_to(partition, 'UTF8')) from unnest(?::text[]) as emptied (partition)))
            """;

    private static final String DUE_CHECKS = """
            select id, table_id from exports
            where format = 'SYMLINK' and check_due_at <= now() and error is null and not removing
            order by check_due_at limit ?
            """;

    private final Sql sql;
    private final ExportLedger exports;

    PostgresManifests(Sql sql, ExportLedger exports) {
        this.sql = sql;
        this.exports = exports;
    }

    @Override
    public Optional<ManifestDigest> digest(UUID exportId, String partition) {
        return sql.first(
                DIGESTS + " and partition_key = sha256(convert_to(?, 'UTF8'))",
                PostgresManifests::readDigest,
                exportId,
                partition);
    }

    @Override
    public Map<String, ManifestDigest> digests(UUID exportId) {
        return sql.query(DIGESTS, row -> Map.entry(row.getString("partition"), readDigest(row)), exportId).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public boolean move(Export seen, Cursor cursor, Map<String, ManifestDigest> changed, Set<String> emptied) {
        return sql.transaction(() -> {
            if (!exports.move(seen, cursor)) {
                return false;
            }
            sql.update(
                    STORE,
                    seen.id(),
                    changed.keySet().toArray(String[]::new),
                    changed.values().stream().mapToInt(ManifestDigest::size).toArray(),
                    changed.values().stream().map(ManifestDigest::sha256).toArray(String[]::new));
            if (!emptied.isEmpty()) {
                sql.update(DELETE, seen.id(), emptied.toArray(String[]::new));
            }
            return true;
        });
    }

    @Override
    public void requestCheck(UUID exportId) {
        sql.update("update exports set check_due_at = now() where id = ?", exportId);
    }

    @Override
    public Optional<Instant> checkDueSince(UUID exportId) {
        return sql.first(
                "select check_due_at from exports where id = ? and check_due_at <= now()",
                row -> row.getObject("check_due_at", OffsetDateTime.class).toInstant(),
                exportId);
    }

    @Override
    public void finishCheck(UUID exportId, Instant dueSince, Duration untilNext) {
        sql.update(
                "update exports set check_due_at = now() + ? * interval '1 millisecond' where id = ? and check_due_at = ?",
                untilNext.toMillis(),
                exportId,
                dueSince.atOffset(ZoneOffset.UTC));
    }

    @Override
    public List<DueCheck> dueChecks(int most) {
        return sql.query(
                DUE_CHECKS,
                row -> new DueCheck(row.getObject("id", UUID.class), row.getObject("table_id", UUID.class)),
                most);
    }

    private static ManifestDigest readDigest(ResultSet row) throws SQLException {
        return new ManifestDigest(row.getInt("size"), row.getString("sha256"));
    }
}
