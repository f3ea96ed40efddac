package dev.sluice.spark.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.io.FilenameUtils;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.services.s3.model.DeleteObjectsRequest;

/**
 * Decides a request as AWS documents it, where MinIO is more lenient. It fails on any request, and on any part of a policy,
 * that it has no rule for.
 */
public record AwsRules(JsonNode policy) {
    private static final String S3 = "arn:aws:s3:::";

    /** Whether AWS would answer 403. */
    public boolean deny(S3Requests.Sent sent) {
        SdkRequest request = sent.request();
        String bucket = S3 + field(request, "Bucket");
        String key = field(request, "Key");
        String object = bucket + "/" + key;
        String operation = request.getClass().getSimpleName().replaceFirst("Request$", "");
        return !switch (operation) {
            // Only whoever may list a key learns that it is absent.
            case "HeadObject", "GetObject" ->
                allow("s3:GetObject", object, null) && (sent.status() != 404 || allow("s3:ListBucket", bucket, key));
            case "ListObjectsV2" -> allow("s3:ListBucket", bucket, field(request, "Prefix"));
            case "PutObject", "CreateMultipartUpload", "UploadPart", "CompleteMultipartUpload" ->
                allow("s3:PutObject", object, null);
            case "DeleteObject" -> allow("s3:DeleteObject", object, null);
            case "DeleteObjects" ->
                ((DeleteObjectsRequest) request)
                        .delete().objects().stream()
                                .allMatch(each -> allow("s3:DeleteObject", bucket + "/" + each.key(), null));
            case "CopyObject" ->
                allow("s3:GetObject", S3 + field(request, "CopySource"), null)
                        && allow(
                                "s3:PutObject",
                                S3 + field(request, "DestinationBucket") + "/" + field(request, "DestinationKey"),
                                null);
            default -> throw new AssertionError("There is no rule for " + request);
        };
    }

    private boolean allow(String action, String resource, String prefix) {
        return values(policy.get("Statement")).anyMatch(statement -> {
            assertThat(statement.fieldNames()).toIterable().isSubsetOf("Effect", "Action", "Resource", "Condition");
            assertThat(statement.get("Effect").asText()).isEqualTo("Allow");
            return matches(statement.get("Action"), action)
                    && matches(statement.get("Resource"), resource)
                    && holds(statement.path("Condition"), prefix);
        });
    }

    /** A condition on a key that the request lacks is false. */
    private static boolean holds(JsonNode condition, String prefix) {
        if (condition.isMissingNode()) {
            return true;
        }
        assertThat(condition.fieldNames()).toIterable().containsExactly("StringLike");
        assertThat(condition.get("StringLike").fieldNames()).toIterable().containsExactly("s3:prefix");
        return prefix != null && matches(condition.get("StringLike").get("s3:prefix"), prefix);
    }

    private static boolean matches(JsonNode patterns, String text) {
        return values(patterns).anyMatch(pattern -> FilenameUtils.wildcardMatch(text, pattern.asText()));
    }

    private static Stream<JsonNode> values(JsonNode oneOrMany) {
        return oneOrMany.isArray() ? StreamSupport.stream(oneOrMany.spliterator(), false) : Stream.of(oneOrMany);
    }

    private static String field(SdkRequest request, String name) {
        return request.getValueForField(name, String.class).orElse(null);
    }
}
