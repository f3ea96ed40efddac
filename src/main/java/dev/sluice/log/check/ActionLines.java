package dev.sluice.log.check;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.log.read.Actions;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStore;
import java.io.IOException;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A commit file, read one action at a time. Delta readers parse it line by line: they fail on an empty line and on an
 * action that spans lines, and may miss a second action on one line.
 */
record ActionLines(ObjectStore store, Location file) {
    /** A file may hold any number of actions, so these limits apply to each action. */
    private static final int MAX_TOKENS = 200_000;

    private static final int MAX_CHARACTERS = 32 << 20;

    /** Visits each action with its line number, and returns the size of the file in bytes. */
    long forEach(ObjIntConsumer<ObjectNode> visitor) {
        try (BoundedParser parser = new BoundedParser(Actions.PARSERS.createParser(store.read(file)))) {
            parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
            int line = 0;
            while (parser.nextAction() != null) {
                line++;
                requireOneEachLine(parser.isExpectedStartObjectToken() && parser.line() == line);
                ObjectNode action = Actions.TREES.readTree(parser);
                requireOneEachLine(parser.line() == line);
                visitor.accept(action, line);
            }
            JsonLocation end = parser.currentLocation();
            requireOneEachLine(
                    line > 0 && (end.getLineNr() == line || (end.getLineNr() == line + 1 && end.getColumnNr() <= 1)));
            return end.getByteOffset();
        } catch (IOException e) {
            throw Actions.failure(file, e);
        }
    }

    /** Runs a check, and names this file and the line in its refusal. Line 0 stands for the file as a whole. */
    void checking(int line, Runnable check) {
        try {
            check.run();
        } catch (CatalogException e) {
            if (!e.kind().isRefusal()) {
                throw e;
            }
            throw ErrorKind.INVALID_VALUE.error(
                    "In the commit file " + Text.quote(file) + (line == 0 ? "" : ", line " + line) + ": "
                            + e.getMessage(),
                    e);
        }
    }

    private void requireOneEachLine(boolean holds) {
        if (!holds) {
            throw CatalogException.invalid("The commit file " + Text.quote(file)
                    + " must hold Delta actions, one JSON object on each line, and no empty line.");
        }
    }

    private final class BoundedParser extends JsonParserDelegate {
        private int tokens;
        private long characters;

        BoundedParser(JsonParser parser) {
            super(parser);
        }

        @Nullable
        JsonToken nextAction() throws IOException {
            tokens = 0;
            characters = 0;
            return nextToken();
        }

        int line() {
            return currentTokenLocation().getLineNr();
        }

        @Override
        public @Nullable JsonToken nextToken() throws IOException {
            JsonToken token = delegate.nextToken();
            characters += token == null ? 0 : getTextLength();
            if (++tokens > MAX_TOKENS || characters > MAX_CHARACTERS) {
                throw CatalogException.invalid("The action on line " + line() + " of the commit file "
                        + Text.quote(file) + " is over the limit of " + MAX_TOKENS + " JSON tokens or "
                        + MAX_CHARACTERS + " characters.");
            }
            return token;
        }
    }
}
