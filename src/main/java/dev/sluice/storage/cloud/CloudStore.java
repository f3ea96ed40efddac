package dev.sluice.storage.cloud;

import dev.sluice.model.CatalogException;
import dev.sluice.model.CloudIdentity;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import dev.sluice.storage.Content;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One store's settings, checked. A subclass adds its cloud's clients, which must cost nothing until they are first used. */
public abstract class CloudStore<S extends StoreSettings> {
    public static final int ATTEMPTS = 3;

    private static final Duration MIN_LIFETIME = Duration.ofMinutes(15);
    private static final Duration MAX_LIFETIME = Duration.ofHours(12);

    /** The slowest upload that is still given time to finish, in bytes a millisecond. */
    private static final long MIN_BYTES_PER_MILLI = 1024;

    private final String name;
    private final S settings;
    private final @Nullable Location url;

    protected CloudStore(String name, S settings, String scheme) {
        this.name = name;
        this.settings = settings;
        url = urlOf(name, settings).orElse(null);
        require(
                url == null || url.scheme().equals(scheme),
                "url",
                "must start with " + scheme + "://, to go with the store's other settings");
        requireWebAddress("endpoint", settings.endpoint());
        Duration lifetime = settings.credentialLifetime();
        require(
                lifetime.compareTo(MIN_LIFETIME) >= 0 && lifetime.compareTo(MAX_LIFETIME) <= 0,
                "credential-lifetime",
                "must be from PT15M to PT12H");
        require(settings.timeout().toMillis() > 0, "timeout", "must be positive");
    }

    /** Whether the store is this scheme's: by its URL, or by a setting that no other cloud has, so that a mix is refused. */
    public static boolean belongsTo(String scheme, String name, StoreSettings settings, Optional<?>... ownSettings) {
        return urlOf(name, settings).filter(url -> url.scheme().equals(scheme)).isPresent()
                || Stream.of(ownSettings).anyMatch(Optional::isPresent);
    }

    /** Whom the server acts as where no external location says otherwise. */
    public abstract Optional<CloudIdentity> identity();

    /** Whether an external location's identity is one of this cloud. */
    protected abstract boolean accepts(CloudIdentity identity);

    /** False if the server can act only as the store's own {@link #identity}. */
    protected boolean takesCredentials() {
        return true;
    }

    /**
     * Whether the {@link #identity} is meant for managed tables in external locations too. One that merely signs the server in
     * may have no access there.
     */
    protected boolean reachesEveryManagedTable() {
        return false;
    }

    /** The message for a location that neither an {@link #identity} nor an external location reaches. */
    protected String withoutIdentity(Location location) {
        return "No identity reaches " + Text.quote(location) + ". Create an external location over it.";
    }

    /** Frees the clients. */
    public void close() {}

    public final String name() {
        return name;
    }

    public final S settings() {
        return settings;
    }

    /** Empty for the store of every bucket. */
    public final String prefix() {
        return url == null ? "" : url.prefix();
    }

    /** For one attempt at an upload. */
    public final Duration timeoutFor(Content content) {
        return settings.timeout().plusMillis(content.size() / MIN_BYTES_PER_MILLI);
    }

    public final String fullName(String setting) {
        return fullName(name, setting);
    }

    protected final Location requireUrl() {
        if (url == null) {
            throw CatalogException.invalid(
                    fullName("url") + " must say which bucket, container or folder the store is.");
        }
        return url;
    }

    protected final <T> Optional<T> parsed(String setting, Optional<String> text, Function<String, T> parser) {
        return parsed(name, setting, text, parser);
    }

    protected final void requireWebAddress(String setting, Optional<URI> address) {
        address.ifPresent(uri -> require(
                String.valueOf(uri.getScheme()).matches("https?") && uri.getHost() != null && uri.getUserInfo() == null,
                setting,
                "must be a URL such as https://storage.example.com:9000"));
    }

    protected final void require(boolean holds, String setting, String fault) {
        if (!holds) {
            throw CatalogException.invalid(fullName(setting) + " " + fault + ".");
        }
    }

    private static Optional<Location> urlOf(String name, StoreSettings settings) {
        Optional<Location> url = parsed(name, "url", settings.url(), Location::parseRoot);
        if (url.filter(Location::isLocal).isPresent()) {
            throw CatalogException.invalid(fullName(name, "url") + " must be in a cloud. Local disk needs no store.");
        }
        return url;
    }

    private static <T> Optional<T> parsed(
            String name, String setting, Optional<String> text, Function<String, T> parser) {
        try {
            return text.map(parser);
        } catch (CatalogException e) {
            throw CatalogException.invalid(fullName(name, setting) + ": " + e.getMessage());
        }
    }

    private static String fullName(String name, String setting) {
        return "sluice.stores." + name + "." + setting;
    }
}
