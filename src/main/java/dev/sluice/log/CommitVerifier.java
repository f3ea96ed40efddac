package dev.sluice.log;

import dev.sluice.model.TableMetadata;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.catalog.CommitSettings;
import dev.sluice.catalog.TableEvent;
import dev.sluice.catalog.TableObserver;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Location;
import dev.sluice.model.LogState;
import dev.sluice.model.StagedCommit;
import dev.sluice.model.TableLayout;
import dev.sluice.model.TableState;
import dev.sluice.model.Task;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import dev.sluice.storage.ObjectStores;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** Refuses a commit that readers could not use. Once ratified, one such commit would break its table for good. */
@Singleton
@Priority(1000)
final class CommitVerifier implements TableObserver {
    /** The end of the year 9999. A later time is in the wrong unit, and no correct one could follow it. */
    private static final long LATEST_TIMESTAMP = 253_402_300_799_999L;

    private final ObjectStores stores;
    private final boolean enabled;

    CommitVerifier(ObjectStores stores, CommitSettings settings) {
        this.stores = stores;
        this.enabled = settings.verify();
    }

    @Override
    public List<Task> beforeStoring(TableEvent event) {
        TableState table = event.table();
        StagedCommit commit = event.commit();
        if (enabled && table.isManaged() && event.kind() == TableEvent.Kind.CREATE) {
            ObjectStore store = stores.open(table.location());
            Location first = TableLayout.publishedCommit(store.root(), 0);
            requireMilliseconds(table.log().latest().timestamp());
            requirePresent(store, first);
            requireActions(store, first);
            // On local disk Spark cannot commit to a table whose creator left this folder out.
            store.createFolder(TableLayout.stagingFolder(store.root()));
        } else if (enabled && commit != null) {
            verify(
                    stores.open(table.location()),
                    Objects.requireNonNull(event.before()).log(),
                    table.metadata(),
                    commit);
        }
        return List.of();
    }

    private static void verify(ObjectStore store, LogState log, TableMetadata metadata, StagedCommit commit) {
        requireMilliseconds(commit.timestamp());
        long previous = log.latest().timestamp();
        if (commit.timestamp() <= previous && commit.timestamp() <= loggedTimestamp(store, log)) {
            throw CatalogException.invalid("The commit's timestamp " + commit.timestamp() + " must be after " + previous
                    + ", that of version " + log.latest().version() + ".");
        }
        Location file = TableLayout.stagedCommit(store.root(), commit);
        long size = requirePresent(store, file).size();
        if (size != commit.fileSize()) {
            throw CatalogException.invalid("The commit file " + Text.quote(file) + " has a size of " + size
                    + " bytes, not the " + commit.fileSize() + " that the request gives.");
        }
        DuckDbAppends.check(requireActions(store, file), metadata, () -> new Actions(store, file));
    }

    /** Writers go by the file. If the previous one told the catalog a later time, that must not lock them out. */
    private static long loggedTimestamp(ObjectStore store, LogState log) {
        try {
            return new CommitFiles(store, log)
                    .version(log.latest().version())
                    .commitInfo()
                    .path("inCommitTimestamp")
                    .asLong(log.latest().timestamp());
        } catch (CatalogException e) {
            if (e.kind().isRefusal()) {
                return log.latest().timestamp();
            }
            throw e;
        }
    }

    private static void requireMilliseconds(long timestamp) {
        if (timestamp > LATEST_TIMESTAMP) {
            throw CatalogException.invalid(
                    "The commit's timestamp " + timestamp + " lies past the year 9999. Give it in milliseconds.");
        }
    }

    private static ObjectStore.Entry requirePresent(ObjectStore store, Location file) {
        return store.stat(file)
                .orElseThrow(() -> CatalogException.invalid("The commit file " + Text.quote(file)
                        + " does not exist. Write it before you send the request."));
    }

    /** Checks the syntax alone, and builds no tree, so a file of any size takes little memory. Returns its engineInfo. */
    private static String requireActions(ObjectStore store, Location file) {
        try (JsonParser parser = Actions.PARSERS.createParser(store.read(file))) {
            boolean any = parser.nextToken() == JsonToken.START_OBJECT;
            String engine = any ? engineIn(parser) : "";
            while (any && parser.nextToken() == JsonToken.START_OBJECT) {
                parser.skipChildren();
            }
            if (!any || parser.currentToken() != null) {
                throw CatalogException.invalid("The commit file " + Text.quote(file)
                        + " must hold Delta actions, one JSON object on each line.");
            }
            return engine;
        } catch (IOException e) {
            throw Actions.failure(file, e);
        }
    }

    /** Reads to the end of the first action, which in a managed table is the commitInfo. */
    private static String engineIn(JsonParser parser) throws IOException {
        String engine = "";
        while (!parser.getParsingContext().inRoot()) {
            if (parser.nextToken() == JsonToken.VALUE_STRING && "engineInfo".equals(parser.currentName())) {
                engine = parser.getText();
            }
        }
        return engine;
    }
}
