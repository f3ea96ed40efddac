package dev.sluice.log.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The paths in a log are URI-encoded. Writers differ in what they escape, so a path is never decoded and encoded again. */
public final class DataPaths {
    private static final Pattern STORE = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:(//[^/]*)?(?=/)|(?=/)");

    private DataPaths() {}

    /**
     * The path relative to the table, still encoded. A path outside the table is refused: otherwise any writer of the
     * table could make the export's readers open other files with their own credentials.
     */
    public static String relative(Location table, String path) {
        String relative = path;
        Matcher store = STORE.matcher(path);
        if (store.lookingAt()) {
            int depth = table.lineage().size();
            String[] parts = path.substring(store.end()).split("/", depth + 1);
            if (parts.length <= depth
                    || !Location.parseUri(path.substring(0, path.length() - parts[depth].length()))
                            .equals(table)) {
                throw outside(path);
            }
            relative = parts[depth];
        }
        for (String segment : decode(relative).split("/", -1)) {
            if (segment.isEmpty() || segment.equals(".") || segment.equals("..")) {
                throw outside(path);
            }
        }
        return relative;
    }

    private static boolean isAbsolute(String path) {
        return path.indexOf('/') >= 0 && STORE.matcher(path).lookingAt();
    }

    /** The absolute ones among the paths of a file action's data file and deletion vector. */
    public static Stream<String> absoluteIn(JsonNode fileAction) {
        JsonNode vector = fileAction.path("deletionVector");
        String vectorPath = vector.path("storageType").asText().equals("p")
                ? vector.path("pathOrInlineDv").asText()
                : "";
        return Stream.of(fileAction.path("path").asText(), vectorPath).filter(DataPaths::isAbsolute);
    }

    public static Location resolve(Location table, String path) {
        return table.child(decode(relative(table, path)));
    }

    /** Whether the path is relative and escapes only what a URI must, as Spark's do. A file has only one such path. */
    public static boolean isCanonical(String path) {
        try {
            return !isAbsolute(path)
                    && new URI(null, null, "/" + decode(path), null)
                            .getRawPath()
                            .equals("/" + path);
        } catch (URISyntaxException e) {
            return false;
        }
    }

    public static String uri(Location location) {
        return location.scheme() + "://" + location.bucket() + "/"
                + URLEncoder.encode(location.key(), StandardCharsets.UTF_8)
                        .replace("+", "%20")
                        .replace("%2F", "/");
    }

    private static String decode(String path) {
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw ErrorKind.INVALID_VALUE.error(
                    "The table's log names the file " + Text.quote(path) + ", which is not URI-encoded.", e);
        }
    }

    private static CatalogException outside(String path) {
        return CatalogException.invalid(
                "The table's log names the file " + Text.quote(path) + ", which is no plain path inside the table.");
    }
}
