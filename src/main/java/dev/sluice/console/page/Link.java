package dev.sluice.console.page;

import java.util.List;

/** A link, or with {@code children}, a branch of the tree of catalogs. */
public record Link(String label, String href, boolean current, List<Link> children) {

    public Link(String label, String href) {
        this(label, href, false, List.of());
    }
}
