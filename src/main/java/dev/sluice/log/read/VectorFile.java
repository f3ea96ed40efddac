package dev.sluice.log.read;

import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.model.Text;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.util.UUID;

/**
 * The file of a deletion vector of storage type {@code u}.
 *
 * @param folder relative to the table and not URI-encoded; may be empty
 * @param encodedId a UUID in Z85
 */
public record VectorFile(String folder, String encodedId) {
    public static VectorFile parse(String pathOrInlineDv) {
        int idStart = Math.max(0, pathOrInlineDv.length() - Base85Codec.ENCODED_UUID_LENGTH);
        return new VectorFile(pathOrInlineDv.substring(0, idStart), pathOrInlineDv.substring(idStart));
    }

    public VectorFile movedTo(String otherFolder) {
        return new VectorFile(otherFolder, encodedId);
    }

    public String pathOrInlineDv() {
        return folder + encodedId;
    }

    public Location in(Location table) {
        return (folder.isEmpty() ? table : table.child(folder)).child("deletion_vector_" + id() + ".bin");
    }

    public UUID id() {
        try {
            return Base85Codec.decodeUUID(encodedId);
        } catch (RuntimeException e) {
            throw ErrorKind.INVALID_VALUE.error(
                    "The deletion vector " + Text.quote(pathOrInlineDv()) + " names no file.", e);
        }
    }
}
