package dev.sluice.log.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.Columns;
import dev.sluice.model.MapEdit;
import dev.sluice.model.MetadataEdit;
import dev.sluice.model.MetadataEdit.Comment;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.StatedMetadata;
import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableUpdate;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Overrides a request's metadata with its commit file's. The request supplies only what the file omits. */
record LoggedChange(CommitFile file) {
    TableDefinition over(TableDefinition request) {
        StatedMetadata stated = file.stated();
        TableMetadata asked = request.metadata();
        TableMetadata metadata = new TableMetadata(
                columns(asked.columns()),
                Objects.requireNonNull(stated.partitionColumns()),
                description() == null ? asked.comment() : description(),
                Objects.requireNonNull(stated.properties()),
                stated.protocol(),
                stated.domains().applyTo(asked.domains()),
                Map.of());
        return new TableDefinition(request.name(), metadata, file.timestamp(), request.uniform());
    }

    TableUpdate over(TableUpdate request, PreviousVersion previous) {
        StagedCommit commit = Objects.requireNonNull(request.commit());
        return new TableUpdate(
                request.tableId(),
                request.etag(),
                edit(request.edit(), previous),
                new StagedCommit(
                        commit.version(),
                        file.timestamp(),
                        commit.fileName(),
                        commit.fileSize(),
                        commit.fileModificationTimestamp()),
                request.uniform(),
                request.publishedVersion(),
                null);
    }

    private MetadataEdit edit(MetadataEdit asked, PreviousVersion previous) {
        StatedMetadata stated = file.stated();
        MapEdit<JsonNode> domains = asked.domains().followedBy(stated.domains());
        var protocol = stated.protocol() == null ? asked.protocol() : stated.protocol();
        if (!file.hasMetadata()) {
            return new MetadataEdit(
                    asked.columns(), asked.partitionColumns(), asked.comment(), asked.properties(), protocol, domains);
        }
        TableMetadata current = previous.inCatalog().metadata();
        return new StatedMetadata(
                        columns(Objects.requireNonNullElse(asked.columns(), current.columns())),
                        stated.partitionColumns(),
                        comment(asked.comment(), previous),
                        stated.properties(),
                        protocol,
                        domains)
                .editOf(current, key -> asked.properties().remove().contains(key) || !isCatalogOnly(key, previous));
    }

    /** Keeps the request's columns if they are equivalent, since the log stores {@code varchar(5)} as {@code string}. */
    private Columns columns(Columns asked) {
        Columns logged = Objects.requireNonNull(file.stated().columns());
        return asked.asLogged().fields().equals(logged.fields()) ? asked : logged;
    }

    /** A comment that was set in the catalog without a commit stays until the log's description changes. */
    private @Nullable Comment comment(@Nullable Comment asked, PreviousVersion previous) {
        String description = description();
        if (asked != null) {
            return description == null ? asked : new Comment(description);
        }
        boolean unchanged =
                Objects.equals(description, previous.inCatalog().metadata().comment())
                        || previous.inLog()
                                .filter(logged -> Objects.equals(
                                        description, logged.metadata().comment()))
                                .isPresent();
        return unchanged ? null : new Comment(description);
    }

    /** A property that the log never had was set without a commit, so a commit that omits it does not remove it. */
    private static boolean isCatalogOnly(String key, PreviousVersion previous) {
        return !key.startsWith("delta.")
                && previous.inLog()
                        .filter(logged -> !logged.metadata().properties().containsKey(key))
                        .isPresent();
    }

    private @Nullable String description() {
        return Objects.requireNonNull(file.stated().comment()).text();
    }
}
