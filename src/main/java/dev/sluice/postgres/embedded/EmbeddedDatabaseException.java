package dev.sluice.postgres.embedded;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A failure whose message is written for the operator: the problem, then the remedy. */
public final class EmbeddedDatabaseException extends IOException {
    private static final long serialVersionUID = 1L;

    EmbeddedDatabaseException(String message) {
        super(message);
    }

    static EmbeddedDatabaseException unusable(Path folder, IOException cause) {
        return new EmbeddedDatabaseException(
                "The embedded database cannot use %s (%s%s). Put that right, or set SLUICE_DATA_DIR to another folder."
                        .formatted(folder, cause.getMessage(), reasonInType(cause)));
    }

    /** The message of these exceptions is a bare path. */
    private static String reasonInType(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return ": permission denied";
        }
        if (cause instanceof FileAlreadyExistsException) {
            return " is not a folder";
        }
        return cause instanceof NoSuchFileException ? " is missing" : "";
    }
}
