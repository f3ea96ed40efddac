package dev.sluice.hooks.http;

import dev.sluice.model.CatalogException;
import dev.sluice.model.Text;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The hosts that hooks may call: {@code host}, {@code host:port} or {@code *.domain}, compared as written in the URL. */
public final class AllowList {
    private static final Pattern ENTRY =
            Pattern.compile("(\\*\\.)?([a-z0-9][a-z0-9.-]*|\\[[0-9a-f:.]+])(?::([0-9]{1,5}))?");

    private record Entry(boolean subdomains, String host, int port) {}

    private final List<Entry> entries;

    public AllowList(List<String> entries) {
        this.entries = entries.stream().map(AllowList::parse).toList();
    }

    public void require(URI url) {
        String host = url.getHost().toLowerCase(Locale.ROOT);
        int port = url.getPort() >= 0 ? url.getPort() : url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
        if (entries.stream()
                .noneMatch(entry -> (entry.port() < 0 || entry.port() == port)
                        && (entry.subdomains() ? host.endsWith("." + entry.host()) : host.equals(entry.host())))) {
            throw CatalogException.invalid("the host " + Text.quote(host + ":" + port)
                    + " is not on the operator's allow-list (sluice.hooks.allowed-hosts)");
        }
    }

    private static Entry parse(String text) {
        Matcher entry = ENTRY.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!entry.matches()) {
            throw new ConfigurationException("sluice.hooks.allowed-hosts holds " + Text.quote(text)
                    + ". Write host, host:port or *.domain, without a scheme or a path.");
        }
        return new Entry(
                entry.group(1) != null, entry.group(2), entry.group(3) == null ? -1 : Integer.parseInt(entry.group(3)));
    }
}
