package dev.sluice.access;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Text;

/** The cause of a disabled principal's refusal. It tells the {@link Gate} whose attempt that was. */
public final class DisabledPrincipal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String name;

    private DisabledPrincipal(String name) {
        super(null, null, false, false);
        this.name = name;
    }

    public static CatalogException refusal(String name) {
        return ErrorKind.UNAUTHENTICATED.error(
                "The principal " + Text.quote(name) + " is disabled.", new DisabledPrincipal(name));
    }

    String name() {
        return name;
    }
}
