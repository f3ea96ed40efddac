package dev.sluice.rest.iceberg;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.sluice.access.Target.TableName;
import dev.sluice.export.iceberg.MetadataFolder;
import dev.sluice.export.iceberg.serving.IcebergMetadata;
import dev.sluice.export.iceberg.serving.IcebergTables.Access;
import dev.sluice.rest.KebabCase;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;

/** The replies that carry a credential. */
final class IcebergReplies {
    @KebabCase
    record Credential(String prefix, Map<String, String> config) {}

    @KebabCase
    record Credentials(List<Credential> storageCredentials) {}

    /** The keys are in {@code config} too, because some clients know no {@code storage-credentials}. */
    @KebabCase
    record Load(
            String metadataLocation,
            @JsonRawValue String metadata,
            Map<String, String> config,
            List<Credential> storageCredentials) {
        /** Changes with the keys too, so that a client never keeps a table whose credential has expired. */
        String etag() {
            return '"' + DigestUtils.sha256Hex(metadataLocation + metadata.length() + config) + '"';
        }
    }

    private IcebergReplies() {}

    static Load load(TableName table, IcebergMetadata metadata, Access access) {
        Map<String, String> config = new TreeMap<>();
        access.config().ifPresent(vended -> {
            config.putAll(vended.properties());
            config.put(vended.refreshProperty(), IcebergRoutes.credentials(table));
        });
        return new Load(
                metadata.location(),
                metadata.json(),
                config,
                credentials(access).storageCredentials());
    }

    /** None where engines bring their own access, as on local disk. */
    static Credentials credentials(Access access) {
        return new Credentials(access.config().stream()
                .map(vended ->
                        new Credential(MetadataFolder.pathOf(access.location()), new TreeMap<>(vended.properties())))
                .toList());
    }
}
