package dev.sluice.log.kernel;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.sluice.model.CatalogException;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.quarkus.runtime.util.ExceptionUtil;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Supplier;

/** Classifies Kernel's failures, however deeply wrapped: a missing or damaged log, an outage, or a server fault. */
public final class KernelErrors {
    /** These classes throw generic exceptions for a missing action or field, a wrong type or a non-Parquet file. */
    private static final Set<String> PARSERS = Set.of(
            "io.delta.kernel.internal.replay.ProtocolMetadataLogReplay",
            "io.delta.kernel.internal.util.InternalUtils",
            "io.delta.kernel.defaults.internal.data.DefaultJsonRow",
            "org.apache.parquet.hadoop.ParquetFileReader");

    private KernelErrors() {}

    public static <T> T explaining(Location table, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw explained(table, e);
        }
    }

    public static CatalogException explained(Location table, Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CatalogException known) {
                return known;
            }
            if (cause instanceof TableNotFoundException) {
                return ErrorKind.NOT_FOUND.error("There is no Delta log at " + Text.quote(table) + ".", failure);
            }
        }
        Throwable root = ExceptionUtil.getRootCause(failure);
        if (isDamage(root)
                || (failure instanceof KernelException && !(root instanceof IOException || root instanceof Error))) {
            return ErrorKind.INVALID_VALUE.error(
                    "The Delta log at " + Text.quote(table) + " cannot be read: "
                            + Text.quote(String.valueOf(failure.getMessage())),
                    failure);
        }
        if (root instanceof IOException) {
            return ErrorKind.UNAVAILABLE.error(
                    "Reading the Delta log at " + Text.quote(table) + " failed. Try again shortly.", failure);
        }
        return ErrorKind.INTERNAL.error(
                "The server failed to read the Delta log at " + Text.quote(table)
                        + ", which may be damaged. The server's own log has the cause.",
                failure);
    }

    /** Whether the failure is known to be caused by the log's contents. */
    private static boolean isDamage(Throwable failure) {
        return failure instanceof KernelException
                || failure instanceof JsonProcessingException
                || failure instanceof FileNotFoundException
                || failure instanceof EOFException
                || isParseError(failure);
    }

    private static boolean isParseError(Throwable failure) {
        return (failure.getClass() == RuntimeException.class
                        || failure instanceof IllegalStateException
                        || failure instanceof IllegalArgumentException)
                && Arrays.stream(failure.getStackTrace())
                        .limit(1)
                        .anyMatch(thrower -> PARSERS.contains(thrower.getClassName()));
    }
}
