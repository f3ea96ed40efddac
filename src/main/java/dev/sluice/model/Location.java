package dev.sluice.model;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A folder or file in storage, in the canonical form that is used for comparisons and in replies.
 *
 * <p>A URL's percent escapes are decoded, as Hadoop paths expect; only a percent sign itself stays encoded. A plain
 * path is not a URL, so it is not decoded.
 */
public final class Location {
    private static final Pattern PARTS =
            Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):(?://([^/]*))?(/.*)?", Pattern.DOTALL);
    private static final Pattern BUCKET = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]*(@[A-Za-z0-9.-]+)?");
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final Map<String, String> SCHEMES =
            Map.of("file", "file", "s3", "s3", "s3a", "s3", "s3n", "s3", "gs", "gs", "abfs", "abfss", "abfss", "abfss");

    /**
     * {@code file:/folder} may be an unescaped Hadoop path or an escaped Java URI. Java never escapes {@code '},
     * {@code :} or {@code =}, but Hive does in the names of partition folders. So with these escapes, either reading
     * could be the wrong folder.
     */
    private static final Pattern AMBIGUOUS = Pattern.compile("(?is)file:/(?!/).*%(?:27|3A|3D).*");

    /** Allowed only as a table's location, because release 0.1.0 fails to read them from any other stored field. */
    private static final List<String> TABLE_ONLY_SCHEMES = List.of(
            "hdfs",
            "viewfs",
            "webhdfs",
            "swebhdfs",
            "ofs",
            "o3fs",
            "wasb",
            "wasbs",
            "adl",
            "oss",
            "cos",
            "cosn",
            "obs",
            "oci");

    private static final Pattern HOST = Pattern.compile("(?:[\\w.-]+@)?[\\w.-]+(?::\\d{1,5})?");

    /** No store accepts a longer path, and splitting megabytes into segments would fill the heap. */
    private static final int MAX_TEXT_LENGTH = 65_536;

    private final String scheme;
    private final String bucket;
    private final List<String> segments;
    private final String key;
    private final String text;

    private Location(String scheme, String bucket, List<String> segments) {
        this.scheme = scheme;
        this.bucket = bucket;
        this.segments = List.copyOf(segments);
        this.key = String.join("/", segments);
        this.text = scheme + "://" + bucket + (segments.isEmpty() ? "" : "/" + key.replace("%", "%25"));
    }

    /** A location below the root of its bucket or file system. */
    public static Location parse(String text) {
        Location location = parseAny(text);
        if (location.segments.isEmpty()) {
            throw refusal(text, "is the root of its store; name a folder in it");
        }
        return location;
    }

    /** The inverse of {@link #toString}, without the checks that the text has already passed. */
    public static Location ofCanonical(String text) {
        int colon = text.indexOf(':');
        List<String> parts = List.of(
                text.substring(colon + "://".length()).replace("%25", "%").split("/", -1));
        return new Location(text.substring(0, colon), parts.get(0), parts.subList(1, parts.size()));
    }

    /** Like {@link #parse}, for a storage root or an external location, which may be a whole bucket. */
    public static Location parseRoot(String text) {
        Location location = parseAny(text);
        if (location.isTableOnly()) {
            throw refusal(text, "has a scheme that only an external table may have; use file, s3, gs or abfss");
        }
        return location;
    }

    private static Location parseAny(String text) {
        if (AMBIGUOUS.matcher(text).matches()) {
            throw refusal(text, "may be a Hadoop path or a URL; write file:///folder, with %25 for a percent sign");
        }
        return parse(text, text.startsWith("/") ? "file://" + text.replace("%", "%25") : text);
    }

    /** Like {@link #parseRoot}, for text that is known to be URI-encoded even without a scheme, as a Delta log's paths are. */
    public static Location parseUri(String text) {
        return parse(text, text.startsWith("/") ? "file://" + text : text);
    }

    private static Location parse(String text, String url) {
        if (text.length() > MAX_TEXT_LENGTH) {
            throw refusal(text, "is far over the limit on its length (sluice.limits.location-bytes)");
        }
        Matcher parts = PARTS.matcher(url);
        if (!parts.matches()) {
            throw refusal(text, "must be an absolute path or a URL such as s3://bucket/folder");
        }
        String named = parts.group(1).toLowerCase(Locale.ROOT);
        String scheme = TABLE_ONLY_SCHEMES.contains(named) ? named : SCHEMES.get(named);
        if (scheme == null) {
            throw refusal(
                    text,
                    "has an unknown scheme; use file, s3, gs or abfss, or for an external table "
                            + String.join(", ", TABLE_ONLY_SCHEMES));
        }
        String authority = Objects.requireNonNullElse(parts.group(2), "");
        return new Location(
                scheme,
                bucket(text, scheme, authority),
                segments(text, Objects.requireNonNullElse(parts.group(3), "")));
    }

    private static String bucket(String text, String scheme, String authority) {
        if (scheme.equals("file")) {
            if (!authority.isEmpty() && !authority.equalsIgnoreCase("localhost")) {
                throw refusal(text, "names a host; write file:///folder");
            }
            return "";
        }
        if (TABLE_ONLY_SCHEMES.contains(scheme)) {
            // Without a host, Hadoop's own file systems mean the cluster's default one.
            if (!HOST.matcher(authority).matches()
                    && !(authority.isEmpty() && List.of("hdfs", "viewfs").contains(scheme))) {
                throw refusal(text, "needs a valid host or bucket name");
            }
            // Hadoop looks a name service up by its exact spelling.
            return authority;
        }
        if (!BUCKET.matcher(authority).matches() || (authority.contains("@") && !scheme.equals("abfss"))) {
            throw refusal(text, "needs a valid bucket name");
        }
        return authority.toLowerCase(Locale.ROOT);
    }

    private static List<String> segments(String text, String path) {
        List<String> segments = new ArrayList<>();
        for (String written : path.split("/", -1)) {
            if (written.equals("..")) {
                if (segments.isEmpty()) {
                    throw refusal(text, "leaves the root of its store");
                }
                segments.remove(segments.size() - 1);
            } else if (!written.isEmpty() && !written.equals(".")) {
                segments.add(decoded(text, written));
            }
        }
        return segments;
    }

    private static String decoded(String text, String written) {
        String segment = ESCAPES.matcher(written)
                .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), StandardCharsets.UTF_8)));
        if (segment.equals(".") || segment.equals("..") || segment.contains("/")) {
            throw refusal(text, "holds an encoded slash or dot segment");
        }
        if (segment.contains("?") || segment.contains("#")) {
            throw refusal(text, "must have no query and no fragment");
        }
        // These mean something in a storage policy or a glob, where a location must stay literal.
        if (segment.chars()
                .anyMatch(character -> "*$\"\\".indexOf(character) >= 0 || Character.isISOControl(character))) {
            throw refusal(text, "must not contain *, $, a double quote, a backslash or a control character");
        }
        if (segment.indexOf('\uFFFD') >= 0 || !Text.isStorable(segment)) {
            throw refusal(text, "is not valid UTF-8");
        }
        return segment;
    }

    private static CatalogException refusal(String text, String fault) {
        return CatalogException.invalid("The location " + Text.quote(text) + " " + fault + ".");
    }

    /** One of file, s3, gs and abfss, unless {@link #isTableOnly}. */
    public String scheme() {
        return scheme;
    }

    /** Whether this is in a store, such as HDFS, where Sluice can only register external tables. */
    public boolean isTableOnly() {
        return TABLE_ONLY_SCHEMES.contains(scheme);
    }

    public boolean isLocal() {
        return scheme.equals("file");
    }

    /** Empty on local disk. */
    public String bucket() {
        return bucket;
    }

    /** The decoded path within the bucket or file system, with no slash at either end. */
    public String key() {
        return key;
    }

    /** The inverse of {@link #child}, for a folder above this location that is not its store's root. */
    public String pathBelow(Location folder) {
        return key.substring(folder.key.length() + 1);
    }

    public String fileName() {
        return segments.isEmpty() ? "" : segments.get(segments.size() - 1);
    }

    /** The location at a decoded, relative path below this folder. */
    public Location child(String relativePath) {
        List<String> longer = new ArrayList<>(segments);
        for (String segment : relativePath.split("/", -1)) {
            if (segment.isEmpty() || segment.equals(".") || segment.equals("..") || !Text.isStorable(segment)) {
                throw refusal(relativePath, "is not a plain path below " + text);
            }
            longer.add(segment);
        }
        return new Location(scheme, bucket, longer);
    }

    public Location parent() {
        return new Location(scheme, bucket, segments.subList(0, segments.size() - 1));
    }

    /** This location and every folder above it, the store's root first. */
    public List<Location> lineage() {
        return IntStream.rangeClosed(0, segments.size())
                .mapToObj(depth -> new Location(scheme, bucket, segments.subList(0, depth)))
                .toList();
    }

    /** Whether the other is this very location or lies below it. */
    public boolean contains(Location other) {
        return other.text.startsWith(text) && (equals(other) || other.text.charAt(text.length()) == '/');
    }

    public boolean overlaps(Location other) {
        return contains(other) || other.contains(this);
    }

    /** The location with a final slash, so that {@code t1} is not a prefix of {@code t10}. */
    public String prefix() {
        return text + "/";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Location location && text.equals(location.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
