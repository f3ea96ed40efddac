package dev.sluice.log;

import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import io.delta.kernel.exceptions.TableNotFoundException;
import java.util.function.Supplier;

/** Tells a store that is away from a log that is absent or unreadable, however deeply Kernel has wrapped the failure. */
final class KernelErrors {
    private KernelErrors() {}

    static <T> T explaining(Location table, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw explained(table, e);
        }
    }

    static CatalogException explained(Location table, Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CatalogException known) {
                return known;
            }
            if (cause instanceof TableNotFoundException) {
                return ErrorKind.NOT_FOUND.error("There is no Delta log at " + Text.quote(table) + ".", failure);
            }
        }
        return ErrorKind.INVALID_VALUE.error(
                "The Delta log at " + Text.quote(table) + " cannot be read: "
                        + Text.quote(String.valueOf(failure.getMessage())),
                failure);
    }
}
