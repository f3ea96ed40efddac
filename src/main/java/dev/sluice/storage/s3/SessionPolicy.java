package dev.sluice.storage.s3;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Json;
import dev.sluice.model.Location;
import dev.sluice.model.StorageOperation;
import dev.sluice.model.Text;
import java.io.UncheckedIOException;
import java.util.List;

/** The IAM policy that restricts a role to one operation on some locations. */
final class SessionPolicy {
    private static final int MAX_LENGTH = 2048;
    private static final List<String> WRITE_ACTIONS =
            List.of("s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload", "s3:ListMultipartUploadParts");

    /**
     * @param listsBarePath whether the location may be listed without its slash. Hadoop first takes a path for a file, and AWS
     *     says that a key is absent only to whoever may list it. Such a listing also shows the keys of {@code t10} to {@code t1}.
     */
    record Reach(Location location, boolean listsBarePath) {}

    private SessionPolicy() {}

    static String of(List<Reach> reaches, StorageOperation operation, String partition, boolean kms) {
        ObjectNode policy = Json.object().put("Version", "2012-10-17");
        ArrayNode statements = policy.putArray("Statement");
        reaches.forEach(reach -> allowLocation(statements, reach, operation, partition, kms));
        String text = inAscii(policy);
        if (text.length() > MAX_LENGTH) {
            throw tooLong(reaches.get(0).location());
        }
        return text;
    }

    /** {@link Location} has refused the characters that a policy would read as wildcards or variables. */
    private static void allowLocation(
            ArrayNode statements, Reach reach, StorageOperation operation, String partition, boolean kms) {
        Location location = reach.location();
        String inside = location.key() + "/*";
        String bucket = "arn:" + partition + ":s3:::" + location.bucket();
        String itself = bucket + "/" + location.key();
        String below = itself + "/*";
        boolean writes = operation == StorageOperation.READ_WRITE;

        // Hadoop checks whether a path is a file before it treats it as a folder.
        allow(statements, List.of("s3:GetObject"), List.of(itself, below));
        if (writes) {
            allow(statements, WRITE_ACTIONS, List.of(below));
        }
        allow(statements, List.of("s3:ListBucket"), List.of(bucket))
                .withObject("/Condition/StringLike")
                .putPOJO("s3:prefix", reach.listsBarePath() ? List.of(location.key(), inside) : inside);
        allow(statements, List.of("s3:GetBucketLocation"), List.of(bucket));
        if (kms) {
            allow(
                            statements,
                            writes ? List.of("kms:Decrypt", "kms:GenerateDataKey") : List.of("kms:Decrypt"),
                            List.of("*"))
                    .withObject("/Condition/StringLike")
                    .put("kms:ViaService", "s3.*")
                    // With bucket keys, the encryption context names the bucket and not the object.
                    .putPOJO("kms:EncryptionContext:aws:s3:arn", List.of(bucket, itself, below));
        }
    }

    private static CatalogException tooLong(Location location) {
        return CatalogException.invalid("The location " + Text.quote(location)
                + " is too long for a session policy, which holds " + MAX_LENGTH + " characters. Use a shorter one.");
    }

    private static ObjectNode allow(ArrayNode statements, List<String> actions, List<String> resources) {
        return statements
                .addObject()
                .put("Effect", "Allow")
                .putPOJO("Action", actions)
                .putPOJO("Resource", resources);
    }

    /** STS accepts only Latin-1. */
    private static String inAscii(ObjectNode policy) {
        try {
            return Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(policy);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
